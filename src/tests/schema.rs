//! The JSON Schemas, which are made from the types that are serialised. The packages' types are
//! made from the schemas in turn. `UPDATE_SCHEMAS=1 cargo test --lib schema` writes them anew.

use std::borrow::Cow;

use goseki_matrix::Class;
use schemars::generate::{SchemaGenerator, SchemaSettings};
use schemars::transform::RecursiveTransform;
use schemars::{JsonSchema, Schema, json_schema};
use serde_json::Value;
use strum::VariantNames;

use crate::cli::output;
use crate::fight;
use crate::view::{analysis, explorer, hex, matrix, problem, review, score, status, whist};

/// Gives a type that writes itself by hand its name and its schema.
macro_rules! described {
    ($($kind:ty, $name:literal, |$generator:pat_param| $schema:expr;)*) => {$(
        impl JsonSchema for $kind {
            fn schema_name() -> Cow<'static, str> {
                $name.into()
            }

            fn json_schema($generator: &mut SchemaGenerator) -> Schema {
                $schema
            }
        }
    )*};
}

fn words(all: impl IntoIterator<Item: ToString>) -> Schema {
    let words: Vec<String> = all.into_iter().map(|it| it.to_string()).collect();
    json_schema!({"type": "string", "enum": words})
}

/// The words for a fight's outcome.
pub(crate) struct FightOutcome;

described! {
    fight::Verdict, "Verdict", |_| words(fight::Verdict::ALL);
    FightOutcome, "FightOutcome", |_| words(["black-kills", "white-kills", "seki", "life", "exchange", "ko", "unknown"]);
    crate::review::Ending, "Ending", |_| words(crate::review::Ending::VARIANTS);
    matrix::json::Known<Class>, "ClassOrUnknown", |_| words(Class::VARIANTS.iter().copied().chain(["unknown"]));
}

/// Lists an enum's words plainly, and keeps of a description what a reader of JSON can use.
fn tidy(schema: &mut Schema) {
    let choices = schema.get("oneOf").and_then(Value::as_array);
    let of_choice = |it: &Value| {
        it.get("const")
            .map(|word| vec![word.clone()])
            .or_else(|| it.get("enum")?.as_array().cloned())
    };
    let words: Option<Vec<Vec<Value>>> = choices.and_then(|it| it.iter().map(of_choice).collect());
    if let Some(words) = words {
        schema.remove("oneOf");
        schema.insert("type".into(), "string".into());
        schema.insert("enum".into(), words.concat().into());
    }
    if let Some(Value::String(text)) = schema.get_mut("description") {
        let first = text.split("\n\n").next().unwrap().replace('\n', " ");
        let unlinked = first
            .split("](")
            .enumerate()
            .map(|(at, part)| if at == 0 { part } else { part.split_once(')').unwrap().1 });
        *text = unlinked.collect::<String>().replace("[`", "`").replace("`]", "`");
    }
    schema.remove("format");
}

fn text_of<T: JsonSchema>(title: &str) -> String {
    let settings =
        SchemaSettings::draft2020_12().for_serialize().with_transform(RecursiveTransform(tidy));
    let mut schema = settings.into_generator().into_root_schema_for::<T>();
    schema.insert("title".into(), title.into());
    // The description of a plain value is about its Rust type. Each field has one of its own.
    let kinds = schema.get_mut("$defs").and_then(Value::as_object_mut).into_iter().flatten();
    for kind in kinds.filter_map(|(_, kind)| kind.as_object_mut()) {
        if kind.get("type").is_none_or(|it| it != "object") {
            kind.remove("description");
        }
    }
    serde_json::to_string_pretty(&schema).unwrap() + "\n"
}

/// Every result that the packages give.
#[derive(JsonSchema)]
#[expect(dead_code, reason = "only its schema is used")]
struct Results<'a> {
    analyze: analysis::json::GameJson<'a>,
    status: status::json::MapJson<'a>,
    review: review::json::ReviewJson<'a>,
    score: score::json::ScoreJson<'a>,
    check: problem::json::ProblemJson<'a>,
    answer: explorer::AnswerJson<'a>,
    judgement: explorer::JudgementJson<'a>,
    matrix: matrix::json::SolvedJson,
}

#[test]
fn the_committed_schemas_are_those_of_the_types() {
    let commands = [
        ("analyze", text_of::<analysis::json::GameJson>("seki analyze")),
        ("status", text_of::<status::json::MapJson>("seki status")),
        ("review", text_of::<review::json::ReviewJson>("seki review")),
        ("score", text_of::<score::json::ScoreJson>("seki score")),
        ("check", text_of::<problem::json::ProblemJson>("seki check")),
        ("error", text_of::<output::FailureJson>("Input that cannot be read")),
        ("matrix-solve", text_of::<matrix::json::SolvedJson>("seki matrix solve")),
        (
            "matrix-list",
            text_of::<matrix::json::ListedJson>("seki matrix census and seki matrix extend"),
        ),
        (
            "matrix-with-eyes",
            text_of::<matrix::widened::WidenedJson>(
                "seki matrix solve and census, with --eyes or --outside",
            ),
        ),
        ("hex", text_of::<hex::json::PositionJson>("seki hex solve")),
        ("whist", text_of::<whist::DealJson>("seki whist")),
    ];
    let files = commands.into_iter().map(|(name, text)| (format!("docs/schema/{name}.json"), text));
    for (path, text) in
        files.chain([("bindings/schema.json".into(), text_of::<Results>("Results"))])
    {
        if std::env::var_os("UPDATE_SCHEMAS").is_some() {
            std::fs::write(&path, &text).unwrap();
        }
        assert!(
            std::fs::read_to_string(&path).unwrap() == text,
            "{path} is out of date: set UPDATE_SCHEMAS"
        );
    }
}
