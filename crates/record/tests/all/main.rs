mod damage;
mod diagrams;
mod encodings;
mod formats;
mod games;
mod header;
mod result;
mod splice;

use goseki_record::Record;

fn read(text: impl AsRef<[u8]>) -> Record {
    Record::read(text.as_ref()).unwrap()
}

fn refusal(text: impl AsRef<[u8]>) -> String {
    Record::read(text.as_ref()).unwrap_err().to_string()
}

fn moves(record: &Record) -> String {
    record.moves().iter().map(|(_, choice)| choice.to_string()).collect::<Vec<_>>().join(" ")
}

fn board(record: &Record) -> String {
    record.end().board.rows().join("/")
}

fn warnings(record: &Record) -> String {
    record.warnings().iter().map(ToString::to_string).collect::<Vec<_>>().join("\n")
}
