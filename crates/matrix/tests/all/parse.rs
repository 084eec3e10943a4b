//! Reading matrices.

use goseki_matrix::*;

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
