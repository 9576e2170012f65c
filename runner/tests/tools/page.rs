//! The web page in a real browser. One test takes all the steps, since a browser is slow to start.

use serde_json::json;

use crate::browser::Browser;
use crate::sandbox::{SUM, Sandbox, wait_until};

const RIGHT_ARROW: &str = "\u{E014}";
const FIRST_INPUT: &str = "1\t1\n\n2 3\n";

/// `p` fails two of sixty cases, and has an attempt that fails all as it should. `q` passes, and so does an
/// attempt that should not.
fn workspace() -> Sandbox {
    let sandbox = Sandbox::solving(SUM);
    for number in 1..=60 {
        let (input, answer) = if matches!(number, 7 | 45) { (FIRST_INPUT, "0") } else { ("2 2", "4") };
        sandbox.case(&format!("secret/subtask{}/random_{number:02}", 1 + number / 31), input, answer);
    }
    let statement = r"$\frac{a<b}{2}$ 10<sup>9</sup><br><img src=x> $\text{<img src=x>}$ $\operatorname{<img>}$ $5 and $6";
    sandbox.write("problems/p/statement.md", statement).write("problems/q/solution.rs", SUM);
    sandbox.write("problems/q/tests/<b> & #1.in", "1 2").write("problems/q/tests/<b> & #1.out", "3");
    for attempt in ["solutions/p/three.rs", "solutions/q/three.rs"] {
        sandbox.write(attempt, "// expect: WA\nfn main() { println!(\"3\") }\n");
    }
    sandbox.judge(&["test", "--no-diagnosis", "--html", "report.html"]).exits(1);
    sandbox
}

#[test]
fn the_page_works_in_a_browser() {
    let (sandbox, browser) = std::thread::scope(|scope| {
        let browser = scope.spawn(Browser::start);
        (workspace(), browser.join().unwrap())
    });
    browser.post("/url", json!({"url": format!("file://{}", sandbox.path("report.html").display())}));

    cases_are_told_apart_and_grouped(&browser);
    an_input_keeps_its_lines_and_is_copied(&browser);
    only_unexpected_results_are_failing(&browser);
    a_case_has_a_link_that_survives_a_reload(&browser);
    an_attempt_that_should_fail_says_that_the_cases_are_weak(&browser);
    a_search_that_matches_nothing_clears_the_detail(&browser);
    formulas_are_typeset_and_all_else_is_text(&browser);
    the_cases_that_catch_an_attempt_are_listed(&browser);
    the_theme_survives_a_reload(&browser);
    assert_eq!(browser.post("/se/log", json!({"type": "browser"})), json!([]), "the console has errors");

    let phone = json!({"width": 360, "height": 740, "deviceScaleFactor": 1, "mobile": true});
    browser.devtools("Emulation.setDeviceMetricsOverride", phone);
    the_header_names_what_failed_on_a_phone(&browser);
    browser.devtools("Emulation.setScriptExecutionDisabled", json!({"value": true}));
    browser.devtools("Page.reload", json!({}));
    wait_until("the page has loaded without its script", || browser.texts(".plain").len() == 2);
    the_header_names_what_failed_on_a_phone(&browser);
    assert!(browser.texts(".plain")[0].contains("expected 0, got 7"));

    browser.devtools("Emulation.setScriptExecutionDisabled", json!({"value": false}));
    a_failed_attempt_says_once_what_it_should_get(&sandbox, &browser);
}

fn a_failed_attempt_says_once_what_it_should_get(sandbox: &Sandbox, browser: &Browser) {
    sandbox.write("solutions/p/three.rs", "// expect: TLE\nfn main() { println!(\"3\") }\n");
    sandbox.judge(&["test", "p/three", "--no-diagnosis", "--html", "slow.html"]).exits(1);
    browser.post("/url", json!({"url": format!("file://{}", sandbox.path("slow.html").display())}));
    assert_eq!(browser.texts(".story > p.faint").concat().matches("should get TLE").count(), 1);
}

/// The name of the case that is shown below the grid of `p`.
fn shown_case(browser: &Browser) -> String {
    browser.texts("#problem-0 .detail h3 code").concat()
}

fn cases_are_told_apart_and_grouped(browser: &Browser) {
    assert_eq!(browser.texts("#problem-0 .groups th"), ["secret/subtask1", "secret/subtask2"]);
    let names: Vec<String> = (1..=60).map(|number| format!("random_{number:02}")).collect();
    assert_eq!(browser.texts("#problem-0 th.case"), names);
    let is_cut =
        "[...document.querySelectorAll('th.case span')].some(name => name.scrollHeight > name.clientHeight)";
    assert_eq!(browser.value(is_cut), false);
    assert_eq!(browser.texts("#problem-0 .plot b"), ["limit 2 s", "limit 256 MiB"]);
}

fn an_input_keeps_its_lines_and_is_copied(browser: &Browser) {
    assert_eq!(browser.value("document.querySelector('.input').innerText"), FIRST_INPUT.trim_end());
    browser.post("/permissions", json!({"descriptor": {"name": "clipboard-read"}, "state": "granted"}));
    browser.click(".input + .copy");
    wait_until("the button has answered", || browser.value("navigator.clipboard.readText()") != "");
    assert_eq!(browser.value("navigator.clipboard.readText()"), FIRST_INPUT);
}

fn only_unexpected_results_are_failing(browser: &Browser) {
    assert_eq!(browser.texts("#problem-0 .tools label"), ["Only failing (2)"]);
    browser.click("#problem-0 .tools label");
    assert_eq!(browser.texts("#problem-0 th.case"), ["random_07", "random_45"]);
}

fn a_case_has_a_link_that_survives_a_reload(browser: &Browser) {
    browser.press("#problem-0 .cell[aria-current]", RIGHT_ARROW);
    let link = "#problem=p&solution=problems/p/solution.rs&case=secret/subtask2/random_45";
    assert_eq!(browser.value("location.hash"), link);
    browser.post("/refresh", json!({}));
    assert_eq!(shown_case(browser), "secret/subtask2/random_45");

    browser.value("location.hash = 'problem=p&case=gone'");
    wait_until("the page says that the case is not there", || !browser.texts(".lost").is_empty());
    assert_eq!(browser.texts(".lost"), ["This report has no case “gone”, which the link leads to."]);
    let is_in_view = "{ const { top, bottom } = document.querySelector('.lost').getBoundingClientRect();
                        top >= 0 && bottom <= innerHeight }";
    assert_eq!(browser.value(is_in_view), true);
}

fn an_attempt_that_should_fail_says_that_the_cases_are_weak(browser: &Browser) {
    browser.click("header li:nth-child(2) a");
    wait_until("the link has been followed", || browser.texts(".lost").is_empty());
    assert_eq!(browser.texts("#problem-1 .detail h3 > *"), ["✗", "The cases are too weak", "<b> & #1"]);
    assert_eq!(browser.texts("#problem-1 .badge.failed"), ["AC"]);
}

fn a_search_that_matches_nothing_clears_the_detail(browser: &Browser) {
    browser.press("#problem-0 [type=search]", "_6");
    assert_eq!(shown_case(browser), "secret/subtask2/random_60");
    browser.press("#problem-0 [type=search]", "x");
    assert_eq!(browser.texts("#problem-0 .detail"), ["No case matches."]);
}

fn formulas_are_typeset_and_all_else_is_text(browser: &Browser) {
    browser.click(".statement summary");
    assert_eq!(browser.texts("article"), ["a<b2 109<img src=x> <img\u{A0}src=x> <img> $5 and $6\n"]);
    let is_stacked = "{ const [over, under] = [...document.querySelector('mfrac').children].map(part => part.getBoundingClientRect());
                        over.height > 0 && over.bottom <= under.top }";
    assert_eq!(browser.value(is_stacked), true);
    assert_eq!(
        browser.value("['sup', 'br', 'img'].map(tag => document.querySelectorAll(tag).length)"),
        json!([1, 1, 0])
    );
}

fn the_cases_that_catch_an_attempt_are_listed(browser: &Browser) {
    browser.value("location.hash = 'problem=p&solution=solutions/p/three.rs'");
    wait_until("the attempt is shown", || browser.texts(".catchers .faint") == ["Caught by 60 of 60 cases:"]);
    browser.click(".catchers > button:last-child");
    assert_eq!(browser.texts(".catchers button").len(), 60);
    browser.click(".catchers span button");
    assert_eq!(shown_case(browser), "secret/subtask1/random_13");
}

fn the_theme_survives_a_reload(browser: &Browser) {
    browser.click(".top button");
    browser.post("/refresh", json!({}));
    assert_eq!(browser.value("getComputedStyle(document.documentElement).colorScheme"), "dark");
}

fn the_header_names_what_failed_on_a_phone(browser: &Browser) {
    assert_eq!(browser.texts(".findings dt"), ["Failed", "Slowest"]);
    let failed = browser.texts(".findings dd:first-of-type li");
    assert_eq!(failed[0], "p WA on secret/subtask1/random_07: line 1, token 1: expected 0, got 7");
    assert!(failed[1].starts_with("q/three ") && failed[1].ends_with("the cases are too weak"), "{failed:?}");
    assert_eq!(
        browser.value("document.documentElement.scrollWidth"),
        360,
        "the page is wider than the phone"
    );
}
