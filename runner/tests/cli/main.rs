//! End-to-end tests: the real binary and the real compiler, in folders of their own.

mod actor;
mod adding;
mod attempts;
mod building;
mod bundling;
mod cases;
mod checking;
mod comparing;
mod confining;
mod contests;
mod diagnosing;
#[cfg(target_os = "linux")]
mod ending;
mod events;
mod exporting;
mod format_1;
mod guessing;
mod hardening;
mod heuristics;
mod importing;
mod interacting;
mod languages;
mod leetcode;
mod limits;
mod listening;
mod lsp;
mod manual;
mod package_imports;
mod packages;
mod passes;
mod predicting;
mod profiles;
mod programs;
mod reports;
mod repositories;
mod rerunning;
mod sandbox;
mod scaling;
mod scored_packages;
mod scoring;
mod selecting;
mod settings;
mod shapes;
mod shipped;
mod showing;
mod sites;
mod stand_in;
mod statement;
mod stressing;
mod submitting;
#[cfg(target_os = "linux")]
mod surviving;
mod watching;
#[cfg(windows)]
mod windows;
mod workspaces;
