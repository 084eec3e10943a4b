//! Holds docs/json.md against the schemas. bindings/python/tests holds real output against them.

use std::collections::BTreeSet;

use serde_json::Value;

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

#[test]
fn the_manual_names_every_field_and_word_of_every_schema() {
    let manual = std::fs::read_to_string("docs/json.md").unwrap();
    let files: Vec<_> =
        std::fs::read_dir("docs/schema").unwrap().map(|it| it.unwrap().path()).collect();
    assert_eq!(files.len(), 11);
    for file in files {
        let (fields, words) =
            vocabulary(serde_json::from_slice(&std::fs::read(&file).unwrap()).unwrap());
        for word in fields.union(&words) {
            assert!(manual.contains(&format!("`{word}`")), "docs/json.md lacks {word} of {file:?}");
        }
    }
}
