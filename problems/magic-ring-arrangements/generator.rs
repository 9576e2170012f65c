// Mostly a sum that a ring of this size can have, since any other gives no rings.
fn main() {
    let mut rng = testkit::Rng::from_args();
    let n = rng.int(3..=3 + rng.scale(5));
    let sums = if rng.chance(0.2) { 1..=50 } else { (5 * n + 4) / 2..=(7 * n + 3) / 2 };
    println!("{n} {}", rng.int(sums));
}
