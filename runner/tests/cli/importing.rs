//! `judge import` on zip files and folders.

mod tasks;

use std::fs;
use std::io::{Cursor, Write};

use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::sandbox::{SUM, Sandbox, wait_until};

pub(crate) fn zipped(files: &[(&str, &str)]) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in files {
        zip.start_file(name, SimpleFileOptions::default()).unwrap();
        zip.write_all(text.as_bytes()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

/// `zip` with other bytes in a name, which the writer would not allow.
fn renamed(mut zip: Vec<u8>, old: &[u8], new: &[u8]) -> Vec<u8> {
    while let Some(at) = zip.windows(old.len()).position(|bytes| bytes == old) {
        zip[at..at + old.len()].copy_from_slice(new);
    }
    zip
}

/// What a folder holds, hidden entries included.
pub(crate) fn listing(sandbox: &Sandbox, folder: &str) -> Vec<String> {
    let entries = fs::read_dir(sandbox.path(folder)).unwrap();
    let mut names: Vec<String> =
        entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

#[test]
fn every_layout_becomes_a_problem_that_can_be_judged() {
    let layouts = [
        ("1.in", "1.out", "1"),
        ("wrap/tests/a.IN", "wrap/tests/a.ans", "a"),
        ("input/input00.txt", "output/output00.txt", "input00"),
        ("abc\\in\\x.txt", "abc\\out\\x.txt", "x"),
    ];
    for (input, answer, name) in layouts {
        let sandbox = Sandbox::bare();
        let files =
            [(input, "\u{feff}1 2\r\n"), (answer, "3"), ("__MACOSX/._1.in", "x"), ("README.txt", "x")];
        sandbox.write("problems/.gitkeep", "").write("templates/solution.rs", SUM);
        sandbox.write("My Sum.zip", zipped(&files));
        sandbox.judge(&["import", "My Sum.zip"]).exits(0).says("made problems/my-sum/solution.rs  1 case");
        assert_eq!(sandbox.judge(&["test", "my-sum", "--json"]).exits(0).case_names(), [name]);
        sandbox.judge(&["import", "My Sum.zip"]).exits(0).says("nothing new for problems/my-sum");
    }
}

#[test]
fn two_archives_of_one_name_are_two_problems() {
    let sandbox = Sandbox::solving(SUM);
    for (answer, slug) in [("1", "samples/"), ("2", "samples-2/")] {
        sandbox.write("samples.zip", zipped(&[("1.in", "1"), ("1.ans", answer)]));
        sandbox.judge(&["import", "samples.zip"]).exits(0).says(&format!("made problems/{slug}"));
    }
}

#[test]
fn cases_join_a_problem_without_changing_those_that_it_has() {
    let sandbox = Sandbox::solving(SUM);
    sandbox.case("sample-1", "1 1", "2").case("mine", "2 2", "4");
    for (name, input, answer) in
        [("sample-1", "5 5", "10"), ("again", "1 1", "2\n"), ("rival", "2 2", "5"), ("big/1", "7", "7")]
    {
        sandbox.write(&format!("got/data/{name}.in"), input).write(&format!("got/data/{name}.ans"), answer);
    }
    sandbox.write("got/a.out", "a program");
    let ran = sandbox.judge(&["import", "got", "--into", "p"]).exits(0);
    ran.says("added 2 cases").says("1 case already there").says("mine: the import has another answer");
    let names = sandbox.judge(&["test", "p", "--json"]).exits(0).case_names();
    assert_eq!(names, ["big/1", "mine", "sample-1", "sample-2"]);
    assert_eq!(sandbox.read("problems/p/tests/sample-1.in"), "1 1");
}

#[test]
fn names_in_utf8_are_kept_and_others_are_noted() {
    for (group, wanted) in [("예제".as_bytes(), "예제/1"), (b"\xBF\xB9\xC1\xA6ab", "┐╣┴ªab/1")] {
        let sandbox = Sandbox::solving(SUM);
        let zip = zipped(&[("folder/1.in", "1"), ("folder/1.out", "1"), ("2.in", "2"), ("2.out", "2")]);
        sandbox.write("c.zip", renamed(zip, b"folder", group));
        let ran = sandbox.judge(&["import", "c.zip", "--into", "p"]).exits(0);
        assert_eq!(ran.text().contains("not in UTF-8"), str::from_utf8(group).is_err());
        assert_eq!(sandbox.judge(&["test", "p", "--json"]).exits(0).case_names(), ["2", wanted]);
    }
}

#[test]
fn each_group_gets_a_case_that_they_share() {
    let sandbox = Sandbox::solving(SUM);
    for (name, input) in [("sub1/a", "1"), ("sub2/a", "1"), ("sub2/b", "2")] {
        sandbox.write(&format!("got/{name}.in"), input).write(&format!("got/{name}.out"), input);
    }
    sandbox
        .case("sample-1", "2", "2")
        .judge(&["import", "got", "--into", "p"])
        .exits(0)
        .says("added 3 cases");
    sandbox.judge(&["import", "got", "--into", "p"]).exits(0).says("nothing new");
    let names = sandbox.judge(&["test", "p", "--json"]).exits(0).case_names();
    assert_eq!(names, ["sample-1", "sub1/a", "sub2/a", "sub2/b"]);
}

#[test]
fn a_title_and_one_case_of_several_in_common_make_no_two_problems_one() {
    let sandbox = Sandbox::solving(SUM);
    for (folder, inputs) in [("easy", ["1", "2"]), ("hard", ["1", "20"])] {
        for (name, input) in inputs.iter().enumerate() {
            sandbox
                .write(&format!("{folder}/b/{name}.in"), input)
                .write(&format!("{folder}/b/{name}.out"), input);
        }
        sandbox.judge(&["import", &format!("{folder}/b")]).exits(0);
    }
    assert_eq!(
        ["b", "b-2"].map(|slug| sandbox.read(&format!("problems/{slug}/tests/1.in"))),
        ["2\n", "20\n"]
    );
}

#[test]
fn a_case_that_the_source_has_mended_is_named_until_it_is_gone() {
    let sandbox = Sandbox::solving(SUM);
    let import = |second: &str| {
        let zip = zipped(&[("1.in", "1"), ("1.out", "1"), ("2.in", second), ("2.out", "5")]);
        sandbox.write("c.zip", zip).judge(&["import", "c.zip"]).exits(0)
    };
    import("2 2").never_says("differs");
    for _ in 0..2 {
        import("2 3").says("case 2 differs from the source's 2, which is 2-1 here");
    }
    for file in ["2.in", "2.out"] {
        fs::remove_file(sandbox.path("problems/c/tests").join(file)).unwrap();
    }
    import("2 3").never_says("differs").never_says("does not have");
    sandbox
        .write("problems/c/tests/custom-1.in", "7")
        .write("c.zip", zipped(&[("1.in", "1"), ("1.out", "1")]));
    sandbox.judge(&["import", "c.zip"]).exits(0).says("the source does not have 2-1; remove");
    sandbox.write("c.zip", zipped(&[("1.in", "1"), ("1.out", "2")]));
    sandbox.judge(&["import", "c.zip"]).exits(0).says("c-2").says("c came from this path too");
}

#[test]
fn a_failure_halfway_takes_back_what_was_added() {
    let sandbox = Sandbox::solving(SUM);
    sandbox.write("problems/p/tests/z", "in the way of a group");
    sandbox.write("c.zip", zipped(&[("a/1.in", "1"), ("a/1.out", "1"), ("z/1.in", "2")]));
    sandbox.judge(&["import", "c.zip", "--into", "p"]).exits(2).says("tests/z");
    assert_eq!(listing(&sandbox, "problems/p/tests"), ["z"]);
}

/// An entry of 130 MiB, and the same with a claim to be of one byte.
fn bombs() -> [Vec<u8>; 2] {
    let honest = zipped(&[("1.in", &"0".repeat(130 << 20))]);
    let mut lying = honest.clone();
    let directory = lying.windows(4).rposition(|bytes| bytes == b"PK\x01\x02").unwrap();
    for size in [22, directory + 24] {
        lying[size..size + 4].copy_from_slice(&1u32.to_le_bytes());
    }
    [honest, lying]
}

#[test]
fn a_bad_archive_is_refused_and_leaves_nothing() {
    let sandbox = Sandbox::solving(SUM);
    let with = |name: &str| zipped(&[("1.in", "1"), ("1.out", "1"), (name, "2")]);
    let mut link = ZipWriter::new(Cursor::new(Vec::new()));
    link.add_symlink("1.in", "../secret", SimpleFileOptions::default()).unwrap();
    let names: Vec<String> = (0..20_001).map(|number| format!("{number}/")).collect();
    let mut many = ZipWriter::new(Cursor::new(Vec::new()));
    names.iter().for_each(|name| many.add_directory(name, SimpleFileOptions::default()).unwrap());
    let [bomb, lying_bomb] = bombs();
    let archives = [
        (with("../out.in"), "leads outside"),
        (with("a\\..\\..\\out.in"), "leads outside"),
        (with(sandbox.path("out.in").to_str().unwrap()), "leads outside"),
        (with("./1.in"), "has the name of another"),
        (renamed(with("2.in"), b"2.in", b"1.in"), "its entry `1.in` has the name of another"),
        (with("2.out"), "bad.zip: 2.out: this answer has no input"),
        (link.finish().unwrap().into_inner(), "is a link"),
        (many.finish().unwrap().into_inner(), "more than 20000 entries"),
        (with("2.in")[..60].to_vec(), "not a whole zip file"),
        (zipped(&[("notes.txt", "")]), "there are no cases"),
        (bomb, "expands to more than 128 MiB"),
        (lying_bomb, "bad.zip: it "),
    ];
    for (zip, words) in archives {
        sandbox.write("bad.zip", zip).judge(&["import", "bad.zip"]).exits(2).says(words);
        assert_eq!(listing(&sandbox, ""), ["bad.zip", "problems"]);
        assert_eq!(listing(&sandbox, "problems"), ["p"]);
        assert_eq!(fs::read_dir(sandbox.temp()).unwrap().count(), 0);
    }
    sandbox.judge(&["import", "missing.zip"]).exits(2).says("neither a file, a folder nor an address");
}

#[test]
fn what_is_no_case_is_kept_or_named() {
    let sandbox = Sandbox::solving(SUM);
    for name in
        ["1.in", "1.ans", "problem.pdf", "attachments/big.in", "attachments/example.out", "tools/check.cpp"]
    {
        sandbox.write(&format!("cup/{name}"), name);
    }
    for (target, link) in [("..", "tools/up"), ("round", "tools/round")] {
        crate::sandbox::symlink(target, sandbox.path(&format!("cup/{link}"))).unwrap();
    }
    let ran = sandbox.judge(&["import", "cup"]).exits(0).says("  1 case").says("not used: tools/check.cpp");
    ran.says("left out tools/up: it links to a folder above itself").says("left out tools/round");
    assert_eq!(listing(&sandbox, "problems/cup/attachments"), ["big.in", "example.out"]);
    assert_eq!(sandbox.read("problems/cup/statement.pdf"), "problem.pdf");
    assert!(sandbox.read("problems/cup/statement.md").contains("(statement.pdf)"));
}

#[test]
fn links_that_multiply_are_refused() {
    let sandbox = Sandbox::solving(SUM);
    for level in 0..25 {
        sandbox.write(&format!("maze/{level}/.keep"), "");
        for link in ["a", "b"].into_iter().filter(|_| level > 0) {
            let link = sandbox.path(&format!("maze/{level}/{link}"));
            crate::sandbox::symlink(format!("../{}", level - 1), link).unwrap();
        }
    }
    sandbox.judge(&["import", "maze"]).exits(2).says("more than 1000 links");
}

#[test]
fn what_a_killed_import_unpacked_is_swept_by_the_next_run() {
    let sandbox = Sandbox::solving(SUM);
    sandbox.case("1", "1 2", "3").write("a.zip", zipped(&[("1.in", "1"), ("1.out", "1")]));
    // An import waits for this lock once it has unpacked the file.
    let turn = fs::File::open(sandbox.path("problems")).unwrap();
    turn.lock().unwrap();
    let mut import = sandbox.command(&["import", "a.zip"]).spawn().unwrap();
    let left = || sandbox.temp().read_dir().unwrap().count();
    wait_until("the file is being unpacked", || left() == 2);
    import.kill().unwrap();
    import.wait().unwrap();
    drop(turn);
    sandbox.judge(&["test", "p"]).exits(0);
    assert_eq!(left(), 0);
}

#[test]
fn bare_cases_keep_what_domjudge_s_settings_say_of_them() {
    let sandbox = Sandbox::solving(SUM);
    let settings = "timelimit='7'\nspecial_compare='ring'\n";
    sandbox.write("c.zip", zipped(&[("1.in", "1"), ("1.out", "1"), ("domjudge-problem.ini", settings)]));
    sandbox.judge(&["import", "c.zip"]).exits(0).says("(7 s").says("`special_compare` names `ring`");
    sandbox.judge(&["test", "c"]).exits(2).says("lacks the checker");
}

#[test]
fn the_drafts_of_a_killed_import_go_with_the_next_even_if_that_makes_nothing() {
    let sandbox = Sandbox::solving(SUM);
    sandbox.write("a.zip", zipped(&[("1.in", "1"), ("1.out", "1")])).judge(&["import", "a.zip"]).exits(0);
    for folder in ["problems", "solutions"] {
        sandbox
            .write(&format!("{folder}/.judge-draft-x/a.rs"), "")
            .write(&format!("{folder}/.judge-draft-x.lock"), "");
    }
    sandbox.judge(&["import", "a.zip"]).exits(0).says("nothing new");
    assert_eq!([listing(&sandbox, "problems"), listing(&sandbox, "solutions")].concat(), ["a", "p"]);
}

#[test]
fn further_cases_from_one_folder_go_into_the_group_of_its_name() {
    let sandbox = Sandbox::solving(crate::sandbox::SUM);
    sandbox.case("sub1/1", "1", "1").case("sub2/1", "2", "2");
    sandbox.write("more/tests/sub2/3.in", "3").write("more/tests/sub2/3.out", "3");
    sandbox.judge(&["import", "more", "--into", "p"]).exits(0);
    assert_eq!(sandbox.read("problems/p/tests/sub2/3.in"), "3\n");
}
