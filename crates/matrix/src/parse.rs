//! Reads a matrix in the forms that people and programs write.

use std::str::FromStr;

use super::{Cell, Error, Matrix};

/// Reads `033/303/330`, `10,2/2,10`, rows on lines with spaces, CSV, or a JSON array of rows.
///
/// Rows end at `/` or at a line's end. If any row has a comma, a semicolon or a space between its
/// entries, every row is a list of numbers; otherwise each digit is an entry.
impl FromStr for Matrix {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let text = text.trim_start_matches('\u{feff}').trim();
        let words = if text.starts_with('[') { json_words(text)? } else { plain_words(text)? };
        let mut rows = Vec::new();
        for (row, words) in words.iter().enumerate() {
            let entries = words.iter().enumerate();
            let entries = entries.map(|(column, word)| entry(word, Cell { row, column }));
            rows.push(entries.collect::<Result<Vec<_>, _>>()?);
        }
        Self::from_rows(&rows)
    }
}

/// The text of each entry, row by row.
type Words = Vec<Vec<String>>;

/// Enough rows or entries to see that there are too many.
const ENOUGH: usize = Matrix::MAX_SIDE + 1;

fn json_words(text: &str) -> Result<Words, Error> {
    let rows: Vec<Vec<serde_json::Value>> = serde_json::from_str(text).map_err(|error| {
        Error::Syntax(format!("not a JSON array of rows, such as [[2,1],[1,2]]: {error}"))
    })?;
    let words = |row: &Vec<_>| row.iter().take(ENOUGH).map(ToString::to_string).collect();
    Ok(rows.iter().take(ENOUGH).map(words).collect())
}

fn plain_words(text: &str) -> Result<Words, Error> {
    let mut lines: Vec<&str> =
        text.split(['\n', '\r']).map(str::trim).filter(|line| !line.is_empty()).collect();
    // Spreadsheets write the empty rows below a table as bare separators.
    while lines.pop_if(|line| line.chars().all(|c| matches!(c, ',' | ';'))).is_some() {}
    let rows: Vec<&str> =
        lines.iter().flat_map(|line| line.split('/')).map(str::trim).take(ENOUGH).collect();
    if let Some(delimiter) = [b',', b';'].into_iter().find(|byte| text.as_bytes().contains(byte)) {
        return rows.iter().map(|row| csv_words(row, delimiter)).collect();
    }
    let spaced = rows.iter().any(|row| row.contains(char::is_whitespace));
    let words = |row: &&str| match spaced {
        true => row.split_whitespace().take(ENOUGH).map(str::to_owned).collect(),
        false => digits(row),
    };
    Ok(rows.iter().map(words).collect())
}

fn csv_words(row: &str, delimiter: u8) -> Result<Vec<String>, Error> {
    let row = row.strip_suffix(char::from(delimiter)).unwrap_or(row);
    let mut format = csv::ReaderBuilder::new();
    format.has_headers(false).delimiter(delimiter).trim(csv::Trim::All);
    let record = format.from_reader(row.as_bytes()).into_records().next().transpose();
    let record = record.map_err(|error| Error::Syntax(error.to_string()))?;
    Ok(record.iter().flatten().take(ENOUGH).map(str::to_owned).collect())
}

/// One word for each character, with a minus sign kept on the digit after it.
fn digits(row: &str) -> Vec<String> {
    row.split_inclusive(|c| c != '-').take(ENOUGH).map(str::to_owned).collect()
}

fn entry(word: &str, cell: Cell) -> Result<u32, Error> {
    // Spreadsheets and numpy write whole numbers as `2.0` or `2.000e+00`.
    let number = word.parse::<f64>().ok().filter(|number| number.fract() == 0.0);
    let shown: String = word.chars().take(20).collect();
    match number {
        Some(number) if number < 0.0 => Err(Error::at(cell, format!("{shown} is negative"))),
        Some(number) if number > f64::from(Matrix::MAX_ENTRY) => Err(Error::too_high(cell)),
        Some(number) => Ok(number as u32),
        None if word.is_empty() => Err(Error::at(cell, "the entry is missing".to_owned())),
        None => Err(Error::at(cell, format!("{shown:?} is not a whole number"))),
    }
}
