//! Each module imports only from those below it in the table of docs/architecture.md.

#[test]
fn no_module_imports_from_one_above_it() {
    let manual = std::fs::read_to_string("docs/architecture.md").unwrap();
    let table = manual.split("## ").find(|section| section.starts_with("Modules")).unwrap();
    let modules: Vec<&str> =
        table.lines().filter_map(|line| line.strip_prefix("| `")?.split('`').next()).collect();
    let mut files = 0;
    for entry in walkdir::WalkDir::new("src").min_depth(2) {
        let path = entry.unwrap().into_path();
        if path.extension().is_none_or(|it| it != "rs") || path.to_string_lossy().contains("tests")
        {
            continue;
        }
        let module = path.iter().nth(1).unwrap().to_str().unwrap();
        let place = modules.iter().position(|&it| it == module).expect(module);
        let source = std::fs::read_to_string(&path).unwrap();
        for above in &modules[..place] {
            assert!(!source.contains(&format!("crate::{above}::")), "{path:?} imports {above}");
        }
        files += 1;
    }
    assert!(files > 100, "{files}");
}
