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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_form_gives_the_same_matrix() {
        for text in [
            "03/21",
            " 03 / 21 ",
            "03\n21\n",
            "0,3/2,1",
            "0 3\n2\t1",
            "\u{feff}\"0\",\"3\"\r\n2, 1\r\n",
            "0;3\r2;1",
            "0,3\n2,1\n,\n,\n",
            "0.0e+00 3.0e+00\n2.0 1.0",
            "[[0, 3],\n [2, 1]]",
        ] {
            assert_eq!(text.parse(), Matrix::from_rows(&[[0, 3], [2, 1]]), "{text:?}");
        }
    }

    #[test]
    fn what_is_written_reads_back() {
        for rows in [vec![vec![12]], vec![vec![12], vec![3]], vec![vec![10, 2], vec![2, 10]]] {
            let matrix = Matrix::from_rows(&rows).unwrap();
            assert_eq!(matrix.to_string().parse(), Ok(matrix));
        }
    }

    #[test]
    fn errors_name_the_place() {
        for (text, message) in [
            ("", "no entries"),
            ("11/00", "row 2 is empty"),
            ("11//11", "row 2 is empty"),
            ("10/10", "column 2 is empty"),
            ("11/1", "row 2 has length 1, but row 1 has length 2"),
            ("11/1-2", "row 2, column 2: -2 is negative"),
            ("[[1,-1]]", "row 1, column 2: -1 is negative"),
            ("1,,2", "row 1, column 2: the entry is missing"),
            ("1 1.5", "row 1, column 2: \"1.5\" is not a whole number"),
            ("1 inf", "row 1, column 2: \"inf\" is not a whole number"),
            ("1,99999999999999999999", "row 1, column 2: an entry may be at most 9999"),
            ("[[1,2]", "line 1 column 6"),
            (&"1".repeat(65), "at most 64 rows"),
        ] {
            let error = text.parse::<Matrix>().unwrap_err().to_string();
            assert!(error.contains(message), "{text:?}: {error}");
        }
    }
}
