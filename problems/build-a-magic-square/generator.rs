fn main() {
    let mut rng = testkit::Rng::from_args();
    println!("{}", rng.int(3..=3 + rng.scale(997)));
}
