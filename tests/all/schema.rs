//! Holds the JSON of every command against docs/schema, and the schemas against docs/json.md.

mod common;

use std::collections::BTreeSet;

use serde_json::Value;

const BLUNDER: &str = "(;SZ[9]AB[ah:gh][ai][gi]AW[ag:hg][hh][hi][ci:ei];B[bi])";
const MISCOUNTED: &str = "(;SZ[5]RE[W+9]AB[ca:ce]AW[da:de][bb]TB[ae]TW[ee];B[];W[])";
const HEX: &str = "(;FF[4]GM[11]SZ[3];B[a1];W[b2])";

/// For each schema, commands with their standard input. Together they must show every field.
const RUNS: &[(&str, &[(&str, &str)])] = &[
    (
        "error",
        &[("analyze -", "no game"), ("check -", "(;SZ[9])(;SZ[9])"), ("matrix solve", "1/11")],
    ),
    (
        "analyze",
        &[
            ("analyze examples/one-eye-each.sgf examples/nakade.sgf --full", ""),
            ("analyze examples/game.sgf --history", ""),
            ("analyze examples/game.sgf --at E5 --time 0.01", ""),
            ("analyze - --history", BLUNDER),
            ("analyze examples/kinds/multiple-ko.txt examples/kinds/big-eye.txt --verify", ""),
        ],
    ),
    ("check", &[("check examples/problems --all-moves --both-sides --verify", "")]),
    ("score", &[("score examples/game.sgf --rules chinese --verify", ""), ("score -", MISCOUNTED)]),
    ("matrix-solve", &[("matrix solve", "21/11\n20/02\n12\n1/2\n033/303/330\n31/11\n22/21\n3")]),
    ("matrix-list", &[("matrix census 2x2 --height 2", ""), ("matrix extend 22/22", "")]),
    (
        "hex",
        &[
            ("hex solve - --explain --all-moves", HEX),
            ("hex solve --size 4 --play a1 --explain --all-moves", ""),
        ],
    ),
    ("whist", &[("whist 6,4,2 5,3,1", "")]),
];

fn schema(name: &str) -> Value {
    let text = std::fs::read_to_string(format!("docs/schema/{name}.json")).unwrap();
    serde_json::from_str(&text).unwrap()
}

/// Calls `visit` on every object in `value`.
fn each_object(value: &mut Value, visit: &mut impl FnMut(&mut serde_json::Map<String, Value>)) {
    match value {
        Value::Object(object) => {
            visit(object);
            object.values_mut().for_each(|value| each_object(value, visit));
        }
        Value::Array(items) => items.iter_mut().for_each(|value| each_object(value, visit)),
        _ => {}
    }
}

/// The published schemas allow the fields that later releases will add. This one does not.
fn closed(mut schema: Value) -> jsonschema::Validator {
    each_object(&mut schema, &mut |object| {
        if object.contains_key("properties") {
            object.insert("additionalProperties".into(), false.into());
        }
    });
    jsonschema::validator_for(&schema).unwrap()
}

/// The names of a schema's fields, and the words that they may hold.
fn vocabulary(mut schema: Value) -> (BTreeSet<String>, BTreeSet<String>) {
    let (mut fields, mut words) = (BTreeSet::new(), BTreeSet::new());
    each_object(&mut schema, &mut |object| {
        let properties = object.get("properties").and_then(Value::as_object);
        fields.extend(properties.into_iter().flat_map(|it| it.keys().cloned()));
        let choices = object.get("enum").and_then(Value::as_array).into_iter().flatten();
        words.extend(choices.map(|word| word.as_str().unwrap().to_owned()));
    });
    (fields, words)
}

fn output(command: &str, input: &str) -> Vec<Value> {
    let words: Vec<&str> = command.split(' ').chain(["--json"]).collect();
    let run = common::seki(&words, input);
    assert!(!run.json().is_empty(), "{command} printed nothing: {}", run.stderr);
    run.json()
}

#[test]
fn real_output_has_the_documented_fields_and_no_other() {
    for (name, runs) in RUNS {
        let (validator, (mut unseen, _)) = (closed(schema(name)), vocabulary(schema(name)));
        for (command, input) in *runs {
            for mut object in output(command, input) {
                if let Err(error) = validator.validate(&object) {
                    panic!("{command}: at {}: {error}", error.instance_path());
                }
                each_object(&mut object, &mut |it| unseen.retain(|field| !it.contains_key(field)));
            }
        }
        assert!(unseen.is_empty(), "no run of {name} shows {unseen:?}");
    }
}

#[test]
fn an_undocumented_field_is_refused_at_any_depth() {
    let mut game = common::seki(&["analyze", "examples/game.sgf", "--json"], "").ok();
    game = game.replace("\"entries\":", "\"extra\":1,\"entries\":");
    assert!(!closed(schema("analyze")).is_valid(&serde_json::from_str(&game).unwrap()));
}

#[test]
fn the_manual_names_every_field_and_word_of_every_schema() {
    let manual = std::fs::read_to_string("docs/json.md").unwrap();
    assert_eq!(std::fs::read_dir("docs/schema").unwrap().count(), RUNS.len());
    for (name, _) in RUNS {
        let (fields, words) = vocabulary(schema(name));
        for word in fields.union(&words) {
            assert!(manual.contains(&format!("`{word}`")), "docs/json.md lacks {word} of {name}");
        }
    }
}
