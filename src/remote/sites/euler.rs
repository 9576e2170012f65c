//! Project Euler: a statement, and nothing to test against.

use super::connection::Connection;
use super::reading::{first_text, not_a};
use super::site::Site;
use crate::base::{Error, Result, Url};
use crate::convert::import::html::parse;
use crate::convert::import::{Imported, markdown};

/// The site allows solutions to be published up to this problem.
const LAST_OPEN: u32 = 100;

pub(super) struct Euler;

impl Site for Euler {
    /// The answer is typed in, and must match to the letter.
    fn complete(&self, _problem: &mut Imported) {}

    fn fetch(&self, page: &Url, connection: &Connection<'_>) -> Result<Vec<Imported>> {
        let number = ["/problem=", "/minimal="].iter().find_map(|start| page.path().strip_prefix(start));
        let number = number.and_then(|number| number.trim_end_matches('/').parse::<u32>().ok());
        let number = number
            .ok_or_else(|| not_a("Project Euler problem", page, "https://projecteuler.net/problem=1"))?;
        let (base, url) = (connection.base(page)?, page.join(&format!("/problem={number}"))?);
        let get =
            |view| connection.get(base.below(&format!("{view}={number}"))?, &format!("problem {number}"));
        let reply = get("minimal")?;
        let html = reply.text();
        // A problem that does not exist gets a whole page, or a line of plain text.
        if reply.is_page() || !html.contains('<') {
            return Err(Error::new(
                format!("{} does not have problem {number}", base.host()),
                "check the number",
            ));
        }
        let name = get("problem").ok().and_then(|reply| first_text(&parse(&reply.text()).ok()?.select("h2")));
        let html = parse(&html)?;
        // Only a style sheet sets these apart.
        html.select(".tooltiptext").prepend_html(" (");
        html.select(".tooltiptext").append_html(")");
        connection.cancel.check()?;
        let private =
            format!("Project Euler asks that solutions beyond problem {LAST_OPEN} are not published");
        Ok(vec![Imported {
            slug: Some(format!("euler-{number}")),
            title: name.unwrap_or_else(|| format!("Problem {number}")),
            statement: Some(
                markdown(&html.select("body"), Some(&url)) + "\nFrom Project Euler, under CC BY-NC-SA 4.0.\n",
            ),
            url: Some(url.to_string()),
            notes: (number > LAST_OPEN).then_some(private).into_iter().collect(),
            ..Imported::default()
        }])
    }
}
