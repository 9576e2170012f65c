// Mostly a length that a ring of this size can have, since any other gives -1.
fn main() {
    let mut rng = testkit::Rng::from_args();
    let n = rng.int(3..=3 + rng.scale(5));
    // Each two-digit number adds one digit when it is outside, and two when it is inside.
    let two_digit = (2 * n - 9).max(0);
    let d = if rng.chance(0.2) { rng.int(1..=40) } else { 3 * n + rng.int(two_digit..=2 * two_digit) };
    println!("{n} {d}");
}
