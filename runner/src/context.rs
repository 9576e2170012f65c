//! What every command starts from: the process's surroundings, and the terminal.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::Context as _;
use cpjudge::{Engine, Settings};

use crate::terminal::Terminal;

/// A further interruption, this long after the first, ends the process at once.
const INSISTENT: Duration = Duration::from_secs(1);

pub(crate) struct Context {
    pub(crate) settings: Settings,
    pub(crate) terminal: Terminal,
}

/// The flag of the commands that work in parallel.
#[derive(clap::Args)]
pub(crate) struct Jobs {
    /// How many programs run at once [default: the number of CPUs]
    #[arg(short, long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    jobs: Option<u16>,
}

/// The flags that choose between the debug build and the site's.
#[derive(clap::Args)]
pub(crate) struct DebugFlags {
    /// Use the debug build: overflow checks, and --cfg LOCAL in place of the site's cfgs
    #[arg(short, long, overrides_with = "no_debug")]
    debug: bool,
    /// Use the site's build, although the settings say `debug = true`
    #[arg(long)]
    no_debug: bool,
}

impl DebugFlags {
    pub(crate) fn choice(&self) -> Option<bool> {
        (self.debug || self.no_debug).then_some(self.debug)
    }
}

pub(crate) fn variable(name: &str) -> Option<PathBuf> {
    std::env::var_os(name).filter(|value| !value.is_empty()).map(PathBuf::from)
}

fn cache_folder() -> anyhow::Result<PathBuf> {
    let in_home = || {
        Some(std::env::home_dir()?.join(if cfg!(target_os = "macos") { "Library/Caches" } else { ".cache" }))
    };
    let usual = || {
        Some(variable("XDG_CACHE_HOME").filter(|path| path.is_absolute()).or_else(in_home)?.join("cpjudge"))
    };
    variable("JUDGE_CACHE_DIR")
        .or_else(usual)
        .context("there is no home folder to keep builds in; set JUDGE_CACHE_DIR")
}

impl Context {
    pub(crate) fn new() -> anyhow::Result<Self> {
        let current =
            std::env::current_dir().context("the current folder is gone; change to one that exists")?;
        let launcher = std::env::current_exe().context("cannot find judge's own binary")?;
        let cache = current.join(cache_folder()?);
        let mut settings = Settings::new(current, cache, launcher);
        if let Some(limit) = variable("JUDGE_CACHE_LIMIT") {
            settings.cache_limit = limit
                .to_string_lossy()
                .parse()
                .map_err(|error| anyhow::anyhow!("JUDGE_CACHE_LIMIT: {error}"))?;
        }
        let cancel = settings.cancel.clone();
        let mut first = None;
        let interrupt = move || {
            cancel.cancel();
            // The way out of a wait that cannot be cancelled, such as for another run's lock. Launchers clean up by themselves.
            if first.get_or_insert_with(Instant::now).elapsed() > INSISTENT {
                std::process::exit(crate::INTERRUPTED.into());
            }
        };
        ctrlc::set_handler(interrupt).context("cannot listen for Ctrl-C")?;
        Ok(Self { terminal: Terminal::new(settings.cancel.clone()), settings })
    }

    pub(crate) fn show_error(&mut self, error: &anyhow::Error) {
        match error.downcast_ref::<cpjudge::Error>() {
            Some(error) => self.terminal.error(&error.clone().relative_to(&self.settings.current)),
            None => self.terminal.error(&format!("{error:#}")),
        }
    }

    pub(crate) fn engine(&self) -> Engine {
        Engine::new(self.settings.clone())
    }

    pub(crate) fn parallel_engine(&self, jobs: &Jobs) -> Engine {
        let mut settings = self.settings.clone();
        let asked = jobs.jobs.and_then(|jobs| NonZeroUsize::new(jobs.into()));
        settings.jobs = asked.or_else(|| std::thread::available_parallelism().ok()).unwrap_or(settings.jobs);
        Engine::new(settings)
    }
}
