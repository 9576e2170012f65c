// Any of the eight squares: one of them, with or without each of three reflections.
fn main() {
    let mut rng = testkit::Rng::from_args();
    let mut square = [[8, 1, 6], [3, 5, 7], [4, 9, 2]];
    if rng.chance(0.5) {
        square.reverse();
    }
    if rng.chance(0.5) {
        square.iter_mut().for_each(|row| row.reverse());
    }
    if rng.chance(0.5) {
        square = [0, 1, 2].map(|column| square.map(|row| row[column]));
    }
    for row in square {
        println!("{}", testkit::spaced(row));
    }
}
