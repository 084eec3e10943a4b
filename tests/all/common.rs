//! Runs the `seki` command.

use std::fs;
use std::path::PathBuf;

use assert_cmd::Command;
use goseki::fight::Analysis;
use goseki::go::{Board, Colour, Rules};
use goseki::study::AnalyzeOptions;
use goseki::{Budget, Game};
use tempfile::TempDir;

pub struct Run {
    pub status: i32,
    stdout: String,
    pub stderr: String,
}

pub fn command(words: &[&str], input: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_seki"));
    command.args(words).env_remove("NO_COLOR").env_remove("CLICOLOR_FORCE").write_stdin(input);
    command
}

pub fn seki(words: &[&str], input: &str) -> Run {
    Run::of(&mut command(words, input))
}

impl Run {
    pub fn of(command: &mut Command) -> Self {
        let output = command.output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        let status = output.status.code().unwrap();
        Self { status, stdout: text(output.stdout), stderr: text(output.stderr) }
    }

    /// The output of a run that must have succeeded.
    pub fn ok(&self) -> String {
        assert_eq!(self.status, 0, "{}", self.stderr);
        self.stdout.clone()
    }

    /// The objects that it printed, whatever its status.
    pub fn json(&self) -> Vec<serde_json::Value> {
        self.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }
}

/// A folder with some files, in which commands run.
pub struct Desk(pub TempDir);

impl Desk {
    pub fn with(files: &[(&str, &[u8])]) -> Self {
        let desk = Self(TempDir::new().unwrap());
        for &(name, bytes) in files {
            fs::create_dir_all(desk.path(name).parent().unwrap()).unwrap();
            fs::write(desk.path(name), bytes).unwrap();
        }
        desk
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    pub fn command(&self, words: &str) -> std::process::Command {
        let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_seki"));
        command.current_dir(&self.0).args(words.split(' '));
        command
    }

    pub fn run(&self, words: &str) -> Run {
        Run::of(&mut self.command(words).into())
    }
}

/// The fights of a board, at the command's own budget.
pub fn analysis(board: &Board, rules: Rules, options: &AnalyzeOptions) -> Analysis {
    analysis_within(board, rules, options, &mut Budget::usual())
}

pub fn analysis_within(
    board: &Board,
    rules: Rules,
    options: &AnalyzeOptions,
    budget: &mut Budget,
) -> Analysis {
    let game = Game::from_board(board, Colour::Black).under(rules.into());
    game.analyze(options, budget).unwrap().analysis().clone()
}
