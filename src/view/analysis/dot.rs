//! The liberty graph of each fight, for Graphviz.

use std::io::{self, Write};

use goseki_go::Colour;
use petgraph::dot::{Config, Dot};

use super::{Analyzed, prose};
use crate::fight::Vertex;
use crate::text::printable;
use crate::view::phrase::{points, stones};

impl Analyzed {
    pub(crate) fn write_dot(&self, out: &mut dyn Write) -> io::Result<()> {
        // A backslash in a label starts one of Graphviz's own escapes.
        let title = printable(self.game.public_title()).replace('\\', "\\\\").replace('"', "\\\"");
        for fight in &self.analysis.fights {
            let graph = fight.graph();
            let config = [Config::GraphContentOnly, Config::NodeNoLabel, Config::EdgeNoLabel];
            let body = Dot::with_attr_getters(&graph, &config, &|_, _| String::new(), &|_, it| {
                style(it.1)
            });
            let (place, headline) = (prose::place(fight), prose::headline(fight));
            writeln!(out, "graph {{\n    label = \"{title}, {place}: {headline}\"\n{body:?}}}")?;
        }
        Ok(())
    }
}

fn style(vertex: &Vertex) -> String {
    let (label, style) = match *vertex {
        Vertex::Chain(Colour::Black, chain) => {
            (stones(None, &chain), "style = filled fillcolor = black fontcolor = white")
        }
        Vertex::Chain(Colour::White, chain) => (stones(None, &chain), "penwidth = 2"),
        Vertex::Shared(point) => (point.to_string(), "shape = diamond"),
        Vertex::Eye(_, eye) => (format!("eye {}", points(&eye)), "shape = box"),
        Vertex::Ko(_, point) => (format!("ko {point}"), "shape = box style = dashed"),
        Vertex::Outside(point) => (point.to_string(), "shape = plain"),
    };
    format!("label = \"{label}\" {style} ")
}
