//! Reads a package of Codeforces' Polygon by its `problem.xml`. What it lacks is only described here.

mod points;
mod tags;
mod testset;
mod xml;

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use super::case_files::CaseFiles;
use super::folder::Folder;
use super::origin::Origin;
use super::solutions;
use crate::base::{Result, Size, is_header, name_of, read_text};
use crate::model::{
    About, Cases, CheckerGives, Dialect, Generation, Group, Helper, Kind, Problem, Project, Protocol, Role,
    Solution, Terms, head,
};
use crate::process::Limits;
use testset::PolygonTest;
use xml::Element;

pub(super) const DESCRIPTOR: &str = "problem.xml";
const LARGEST_DESCRIPTOR: Size = Size::mib(8);
/// The testset that decides a verdict, as opposed to pretests.
const MAIN_TESTSET: &str = "tests";
/// The resources that serve the statement.
const TYPESETTING: [&str; 3] = ["ftl", "sty", "tex"];

pub(super) fn read(origin: Origin, folder: &Folder) -> Result<Problem> {
    let file = &folder.path().join(DESCRIPTOR);
    let text = read_text(file, LARGEST_DESCRIPTOR)?;
    let document = xml::parse(&text, file)?;
    let package = Element { node: document.root_element(), file };
    let judging = package.required("judging")?;
    refuse_unsupported(package, judging)?;

    let mut notes = Vec::new();
    let testset = main_testset(judging, &mut notes)?;
    let helpers = helpers(package)?;
    let mut listed = tags::solutions(package, &mut notes)?;
    let model = listed.iter().find(|solution| solution.is_main).cloned();
    listed.iter_mut().for_each(|solution| solution.is_main = false);
    let tests = testset::tests(testset)?;
    let mut root = groups(testset, &tests, &helpers);
    let is_percent = judging.attribute("treat-points-from-checker-as-percent") == Some("true");
    points::score(
        &mut root,
        testset,
        &tests,
        if is_percent { CheckerGives::Percent } else { CheckerGives::Points },
    )?;

    let resources: Vec<PathBuf> =
        package.all("files/resources/file").into_iter().map(Element::path).collect::<Result<_>>()?;
    let headers = resources.iter().filter(|path| is_header(path));
    let profile = origin.project.catalogue().profile(None)?;
    let limits = Limits {
        time: Duration::from_millis(testset.required("time-limit")?.amount()?),
        memory: Size::bytes(testset.required("memory-limit")?.amount()?),
        stack: profile.stack,
        ..Limits::default()
    };
    let files = case_files(folder, &root, &tests);
    notes.extend(files.notes(&origin.project.root));
    Ok(Problem {
        solutions: solutions::of_package(&origin, folder, &listed, model.as_ref()),
        project: Arc::new(Project {
            languages: origin.project.languages.with_dialects(dialects(package)),
            ..origin.project.including(headers.filter_map(|path| Some(path.parent()?.to_owned())))
        }),
        id: origin.id,
        handle: origin.handle,
        folder: origin.folder,
        about: About { notes, ..about(package)? },
        profile,
        kind: kind(judging, &helpers)?,
        passes: 1,
        heuristic: None,
        limits,
        debug: false,
        derivation: None,
        helpers,
        helper_limits: limits.relaxed(),
        cases: cases(files, root, generation(package, &tests, model, &resources)),
    })
}

fn is_one_of(path: &Path, extensions: &[&str]) -> bool {
    path.extension().is_some_and(|own| extensions.iter().any(|known| own.eq_ignore_ascii_case(known)))
}

fn refuse_unsupported(package: Element<'_>, judging: Element<'_>) -> Result<()> {
    if judging.attribute("run-count").is_some_and(|count| count != "1") {
        return Err(judging.unsupported("Polygon's problems of several runs"));
    }
    for resource in package.all("files/resources/file") {
        let is_for_solutions =
            resource.all("assets/asset").iter().any(|asset| asset.attribute("name") == Some("solution"));
        if is_for_solutions && !is_header(&resource.path()?) {
            return Err(resource.unsupported("graders that are compiled with the solution"));
        }
    }
    Ok(())
}

fn main_testset<'a>(judging: Element<'a>, notes: &mut Vec<String>) -> Result<Element<'a>> {
    let all = judging.all("testset");
    let main = all.iter().find(|testset| testset.attribute("name") == Some(MAIN_TESTSET));
    let main = main.copied().map_or_else(|| judging.required("testset"), Ok)?;
    let others =
        all.iter().filter(|other| other.node != main.node).filter_map(|other| other.attribute("name"));
    notes.extend(others.map(|name| format!("the testset `{name}` is left out")));
    Ok(main)
}

fn helpers(package: Element<'_>) -> Result<Vec<Helper>> {
    let places = [
        (Role::Checker, "assets/checker"),
        (Role::Interactor, "assets/interactor"),
        (Role::Validator, "assets/validators/validator"),
        (Role::Validator, "assets/validator"),
    ];
    let mut helpers = Vec::new();
    for (role, place) in places {
        for element in package.all(place) {
            helpers.push(Helper { role, source: element.source()?, protocol: Protocol::Testlib });
        }
    }
    Ok(helpers)
}

/// The dialect of each source whose `type` names one, as `cpp.g++17` and `python.pypy3-64` do.
fn dialects(package: Element<'_>) -> Vec<(PathBuf, Dialect)> {
    use Dialect::{CPython, Cpp11, Cpp14, Cpp17, Cpp20, Cpp23, PyPy};
    let marks = [
        ("++11", Cpp11),
        ("++14", Cpp14),
        ("++17", Cpp17),
        ("ms2017", Cpp17),
        ("++20", Cpp20),
        ("++23", Cpp23),
        ("pypy3", PyPy),
        ("python.3", CPython),
    ];
    let sources = package.node.descendants().filter(|node| node.has_tag_name("source"));
    let dialect = |source: Element<'_>| {
        let kind = source.attribute("type")?;
        // These two are from before C++11, and their programs use names that later standards took.
        let oldest = ["cpp.g++", "cpp.ms"].contains(&kind).then_some(Cpp11);
        let marked = marks.iter().find(|(mark, _)| kind.contains(mark)).map(|&(_, dialect)| dialect);
        Some((source.path().ok()?, marked.or(oldest)?))
    };
    sources.filter_map(|node| dialect(Element { node, ..package })).collect()
}

fn kind(judging: Element<'_>, helpers: &[Helper]) -> Result<Kind> {
    if helpers.iter().any(|helper| helper.role == Role::Interactor) {
        return Ok(Kind::Interactive);
    }
    let file = |attribute, stream| -> Result<Option<String>> {
        Ok(judging.plain_name(attribute)?.filter(|&name| name != stream).map(str::to_owned))
    };
    let (input_file, output_file) = (file("input-file", "stdin")?, file("output-file", "stdout")?);
    Ok(Kind::Batch { input_file, output_file, optional_files: false })
}

/// In English if there is that. The address is left out, since Polygon's can grant access to the problem.
fn about(package: Element<'_>) -> Result<About> {
    let is_foreign = |element: &Element<'_>| element.attribute("language") != Some("english");
    let name = package.all("names/name").into_iter().min_by_key(is_foreign);
    let is_latex = |statement: &Element<'_>| statement.attribute("type") == Some("application/x-tex");
    let statement = package.all("statements/statement").into_iter().filter(is_latex).min_by_key(is_foreign);
    Ok(About {
        title: name.and_then(|name| name.attribute("value")).map(str::to_owned),
        statement: statement.map(Element::path).transpose()?.filter(|path| path.is_file()),
        ..About::default()
    })
}

/// The tree of groups. Validators are told the testset and the group, whose constraints may be its own.
/// So is a checker that asks for them: one with an older testlib would refuse those arguments.
fn groups(testset: Element<'_>, tests: &[PolygonTest<'_>], helpers: &[Helper]) -> Group {
    let checker = helpers.iter().find(|helper| helper.role == Role::Checker).map(|own| head(&own.source));
    let asks = |text: String| {
        ["testset()", "group()", "--testset", "--group"].iter().any(|words| text.contains(words))
    };
    let checker_asks = checker.is_some_and(asks);
    let terms = |group: Option<&str>| {
        let mut words = vec!["--testset", testset.attribute("name").unwrap_or(MAIN_TESTSET)];
        words.extend(group.into_iter().flat_map(|group| ["--group", group]));
        let words: Vec<String> = words.into_iter().map(str::to_owned).collect();
        let validators = helpers.iter().filter(|helper| helper.role == Role::Validator);
        let validator_args = validators.map(|own| (name_of(&own.source), words.clone())).collect();
        let checker_args = if checker_asks { words } else { Vec::new() };
        Arc::new(Terms { validator_args, checker_args, ..Terms::default() })
    };
    let mut root = Group::new(terms(None));
    for group in tests.iter().filter_map(|test| test.group) {
        root.enter(group).terms = terms(Some(group));
    }
    root
}

/// Nothing, if every file is there.
fn generation(
    package: Element<'_>,
    tests: &[PolygonTest<'_>],
    model: Option<Solution>,
    resources: &[PathBuf],
) -> Result<Option<Generation>> {
    let lacking = testset::lacking(tests, package)?;
    let Some(first) = lacking.first() else { return Ok(None) };
    let unanswerable =
        || package.fault(format!("no solution is tagged `main`, to answer test {}", first.case));
    let model = model.ok_or_else(unanswerable)?.path;
    let is_data = |path: &&PathBuf| path.is_file() && !is_header(path) && !is_one_of(path, &TYPESETTING);
    Ok(Some(Generation { lacking, model, resources: resources.iter().filter(is_data).cloned().collect() }))
}

/// The package's tests, and those that the user has added beside them.
fn case_files(folder: &Folder, root: &Group, tests: &[PolygonTest<'_>]) -> CaseFiles {
    let mut files = CaseFiles::scan(folder, root);
    let case =
        |test: &PolygonTest<'_>| root.case(test.name.clone(), test.input.clone(), Some(test.answer.clone()));
    files.put_first(tests.iter().map(case).collect());
    files
}

fn cases(files: CaseFiles, root: Group, generation: Result<Option<Generation>>) -> Cases {
    let cases = files.into_cases(root);
    match generation {
        Ok(generation) => Cases { generation: generation.map(Arc::new), ..cases },
        Err(error) => Cases { found: Err(error), ..cases },
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_type_names_a_dialect_whatever_the_file_is_called() {
        let types =
            ["cpp.g++", "cpp.g++17", "cpp.gcc14-64-msys2-g++23", "python.3", "python.pypy3-64", "java8"];
        let sources = types.map(|kind| format!(r#"<source path="a.txt" type="{kind}"/>"#)).concat();
        let (text, file) = (format!("<problem>{sources}</problem>"), Path::new(DESCRIPTOR));
        let document = xml::parse(&text, file).unwrap();
        let found = dialects(Element { node: document.root_element(), file });
        assert_eq!(
            Vec::from_iter(found.into_iter().map(|(_, dialect)| dialect)),
            [Dialect::Cpp11, Dialect::Cpp17, Dialect::Cpp23, Dialect::CPython, Dialect::PyPy]
        );
    }
}
