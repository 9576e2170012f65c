// Prints one valid input. Draw everything from `rng`, so that `judge stress` can shrink it.
fn main() {
    let mut rng = testkit::Rng::from_args();
    // `scale` is tiny for the first inputs and grows to the bound given.
    let n = rng.int(1..=rng.scale(1_000_000_000));
    println!("{n}");
}
