//! The manual's examples print what it shows.

use crate::common::seki;

/// Each command of a `console` block, with the text under it.
fn examples(page: &str) -> impl Iterator<Item = (&str, &str)> {
    let blocks = page.split("```console\n$ ").skip(1).filter_map(|it| it.split("```").next());
    blocks.filter_map(|it| it.split_once('\n'))
}

/// A line of `...` stands for any text. Pipes, and the reader's own folder of games, are not run.
#[test]
fn each_example_prints_what_is_shown() {
    let mut count = 0;
    for entry in std::fs::read_dir("docs").unwrap().map(|it| it.unwrap().path()) {
        let Ok(page) = std::fs::read_to_string(&entry) else { continue };
        for (command, shown) in examples(&page.replace('\r', "")) {
            let Some(words) = command.strip_prefix("seki ").filter(|it| !it.contains("games/"))
            else {
                continue;
            };
            let run = seki(&Vec::from_iter(words.split(' ')), "");
            let printed = run.ok() + &run.stderr;
            for part in format!("\n{shown}").split("\n...\n") {
                assert!(
                    printed.contains(part.trim()),
                    "{command} prints\n{printed}\nand not\n{part}"
                );
            }
            count += 1;
        }
    }
    assert!(count >= 10, "{count}");
}
