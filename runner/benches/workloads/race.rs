//! Times several ways of doing one job, paired.
//!
//! Each round runs every entrant once, and starts with another than the round before. A ratio is
//! the median of the rounds' ratios, so a machine that drifts slows both sides alike.

use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use crate::options::OPTIONS;

/// What one round took.
#[derive(Clone, Copy)]
struct Lap {
    wall: Duration,
    /// In the kernel's ticks, where it is known.
    cpu: Option<u64>,
}

type Job<'a> = Box<dyn FnMut() -> Lap + 'a>;

pub(crate) struct Race<'a> {
    title: String,
    entrants: Vec<(&'a str, Job<'a>)>,
}

fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

/// The CPU time of this process and of all that it has waited for, as Linux reports it.
fn cpu_ticks() -> Option<u64> {
    let stat = std::fs::read_to_string("/proc/self/stat").ok()?;
    stat.rsplit(')').next()?.split_whitespace().skip(11).take(4).map(|ticks| ticks.parse::<u64>().ok()).sum()
}

impl<'a> Race<'a> {
    pub(crate) fn new(title: impl Into<String>) -> Self {
        Self { title: title.into(), entrants: Vec::new() }
    }

    /// The first entrant is the one that ratios are taken against.
    pub(crate) fn with(mut self, name: &'a str, mut job: impl FnMut() + 'a) -> Self {
        let lap = move || {
            let (before, started) = (cpu_ticks(), Instant::now());
            job();
            Lap { wall: started.elapsed(), cpu: before.and_then(|before| Some(cpu_ticks()? - before)) }
        };
        self.entrants.push((name, Box::new(lap)));
        self
    }

    /// An entrant that says how long the part of its job took that counts.
    pub(crate) fn with_timed(mut self, name: &'a str, mut job: impl FnMut() -> Duration + 'a) -> Self {
        self.entrants.push((name, Box::new(move || Lap { wall: job(), cpu: None })));
        self
    }

    /// An entrant that is left out when its tool is not installed.
    pub(crate) fn with_peer<T: 'a>(self, name: &'a str, tool: Option<T>, job: impl Fn(&T) + 'a) -> Self {
        match tool {
            Some(tool) => self.with(name, move || job(&tool)),
            None => self,
        }
    }

    /// One round more is run first, to warm every cache.
    pub(crate) fn run(mut self, rounds: usize) {
        let rounds = OPTIONS.rounds.map_or(rounds, |most| rounds.min(most.get()));
        let count = self.entrants.len();
        if count < 2 {
            return;
        }
        let mut times: Vec<Vec<Lap>> = vec![Vec::new(); count];
        for round in 0..=rounds {
            for index in (0..count).map(|step| (round + step) % count) {
                let lap = (self.entrants[index].1)();
                times[index].extend((round > 0).then_some(lap));
            }
        }
        println!("{} ({rounds} rounds)", self.title);
        for ((name, _), own) in self.entrants.iter().zip(&times) {
            let ratio = median(
                own.iter().zip(&times[0]).map(|(own, base)| own.wall.div_duration_f64(base.wall)).collect(),
            );
            let milliseconds = median(own.iter().map(|lap| lap.wall.as_secs_f64() * 1e3).collect());
            let total = |laps: &[Lap]| laps.iter().map(|lap| lap.cpu).sum::<Option<u64>>();
            let cpu = total(own).zip(total(&times[0])).filter(|&(_, base)| base > 0);
            let cpu = cpu.map(|(own, base)| format!("{:>9.2}× CPU", own as f64 / base as f64));
            println!("  {name:<28}{milliseconds:>10.1} ms{ratio:>9.2}×{}", cpu.unwrap_or_default());
        }
    }
}

/// Prints the peak resident size of a command's own process, as Linux reports it while that runs.
pub(crate) fn show_peak_memory(name: &str, command: &mut Command) {
    let mut child = command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
    let path = format!("/proc/{}/status", child.id());
    let read = || -> Option<f64> {
        std::fs::read_to_string(&path).ok()?.split("VmHWM:").nth(1)?.split_whitespace().next()?.parse().ok()
    };
    let mut kib = None;
    while child.try_wait().unwrap().is_none() {
        kib = read().or(kib);
        std::thread::sleep(Duration::from_micros(500));
    }
    if let Some(kib) = kib {
        println!("  {:<28}{:>10.1} MiB", format!("{name}, peak memory"), kib / 1024.0);
    }
}
