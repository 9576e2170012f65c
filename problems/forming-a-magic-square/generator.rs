// Nine random cells. Every grid has the same shape, so the size plays no part.
fn main() {
    let mut rng = testkit::Rng::from_args();
    for _ in 0..3 {
        println!("{}", testkit::spaced(rng.ints(3, 1..=9)));
    }
}
