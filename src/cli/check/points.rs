//! The values of `--target`, `--region` and `--area`.

use crate::go::{Point, PointSet};

/// Reads points and rectangles: `A1,C2:E4`.
pub(super) fn parse(text: &str) -> Result<PointSet, String> {
    let mut points = PointSet::EMPTY;
    for part in text.split(',').filter(|part| !part.trim().eq_ignore_ascii_case("pass")) {
        let corners = part.splitn(2, ':').map(str::parse::<Point>).collect::<Result<PointSet, _>>();
        if let Some((low, high)) = corners.map_err(|error| error.to_string())?.bounds() {
            points |= PointSet::rectangle(low, high);
        }
    }
    Ok(points)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn points_and_rectangles_are_read_in_any_case_and_order() {
        assert_eq!(format!("{:?}", parse("j9,B2:a1").unwrap()), "{A1, B1, A2, B2, J9}");
        assert!(parse("A1:").is_err() && parse("I3").is_err() && parse("").is_err());
    }
}
