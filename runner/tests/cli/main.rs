//! End-to-end tests: the real binary and the real compiler, in folders of their own.

mod sandbox;
mod shipped;
