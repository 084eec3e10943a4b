//! Trains the network that guides the search. See README.md in this folder.

fn main() -> anyhow::Result<()> {
    goseki::train::main()
}
