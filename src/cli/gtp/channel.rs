//! Where the commands come from and the responses go.

use std::fs::File;
use std::io::{self, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::path::PathBuf;

use anyhow::Context;

use crate::study::gtp::{Engine, serve};

#[derive(clap::Args)]
#[command(next_help_heading = "As in GNU Go")]
#[group(multiple = false)]
pub(super) struct Channel {
    /// Read the commands from this file
    #[arg(long, value_name = "FILE")]
    gtp_input: Option<PathBuf>,

    /// Connect to a controller, on this computer unless a host is given
    #[arg(long, value_name = "[HOST:]PORT")]
    gtp_connect: Option<String>,

    /// Wait for one controller, from this computer unless an address to listen on is given
    #[arg(long, value_name = "[HOST:]PORT")]
    gtp_listen: Option<String>,
}

/// GNU Go listens to any host by default. We do not, since `loadsgf` reads this computer's files.
fn address(given: &str) -> String {
    if given.contains(':') { given.to_owned() } else { format!("127.0.0.1:{given}") }
}

impl Channel {
    pub fn serve(&self, engine: &mut Engine) -> anyhow::Result<()> {
        let (input, output): (Box<dyn Read>, Box<dyn Write>) =
            match (self.connection()?, &self.gtp_input) {
                (Some(stream), _) => (Box::new(stream.try_clone()?), Box::new(stream)),
                (None, Some(path)) => {
                    let file = File::open(path).with_context(|| path.display().to_string())?;
                    (Box::new(file), Box::new(io::stdout()))
                }
                (None, None) => (Box::new(io::stdin()), Box::new(io::stdout())),
            };
        Ok(serve(engine, BufReader::new(input), output)?)
    }

    fn connection(&self) -> anyhow::Result<Option<TcpStream>> {
        let connect =
            |to: String| TcpStream::connect(&to).with_context(|| format!("cannot connect to {to}"));
        let accept = |on: String| {
            let accepted = TcpListener::bind(&on).and_then(|listener| listener.accept());
            accepted.map(|(stream, _)| stream).with_context(|| format!("cannot listen on {on}"))
        };
        let connected = self.gtp_connect.as_deref().map(address).map(connect);
        connected.or_else(|| self.gtp_listen.as_deref().map(address).map(accept)).transpose()
    }
}
