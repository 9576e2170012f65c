//! CSES, through the browser extension. It has no API to ask for a verdict.

use super::connection::Connection;
use super::extension::page_on;
use super::reading::not_a;
use super::site::{Receipt, Route, Site, Standing, Submitter};
use crate::base::{Error, Result, Url};
use crate::remote::extensions::Handover;
use crate::remote::http::RequestFailure;

const HOST: &str = "cses.fi";
const NO_VERDICT: &str = "CSES shows the verdict only in your browser";

pub(super) struct Cses;

impl Site for Cses {
    fn route(&self, page: Option<&Url>, _slug: &str, connection: &Connection<'_>) -> Result<Route> {
        let page = page_on(page, &[HOST])?;
        let [_, "task", task] = page.segments()[..] else {
            return Err(not_a("CSES task", page, "https://cses.fi/problemset/task/1068"));
        };
        Ok(Route::Direct(Box::new(CsesSubmitter(Handover::new(HOST, page, task.to_owned(), connection)?))))
    }

    fn submit_page(&self, page: &Url) -> Option<Url> {
        let [course, "task", task] = page.segments()[..] else { return None };
        page.join(&format!("/{course}/submit/{task}/")).ok()
    }
}

struct CsesSubmitter(Handover);

impl Submitter for CsesSubmitter {
    fn destination(&self) -> String {
        self.0.destination()
    }

    fn send(&mut self, source: &str, connection: &Connection<'_>) -> Result<Receipt, RequestFailure> {
        self.0.send(source, connection)?;
        Ok(Receipt { id: None, page: None, pace: Err(NO_VERDICT.to_owned()) })
    }

    fn poll(&mut self, _connection: &Connection<'_>) -> Result<Standing> {
        Err(Error::new(NO_VERDICT, ""))
    }
}
