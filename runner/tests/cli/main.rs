//! End-to-end tests: the real binary and the real compiler, in folders of their own.

mod actor;
mod adding;
mod attempts;
mod building;
mod bundling;
mod calling;
mod cases;
mod checking;
mod comparing;
mod confining;
mod contests;
mod diagnosing;
#[cfg(target_os = "linux")]
mod ending;
mod exporting;
mod format_1;
mod guessing;
mod importing;
mod interacting;
mod languages;
mod leetcode;
mod limits;
mod listening;
mod package_imports;
mod packages;
mod passes;
mod profiles;
mod reports;
mod repositories;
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
mod stressing;
mod submitting;
#[cfg(target_os = "linux")]
mod surviving;
mod watching;
mod workspaces;
