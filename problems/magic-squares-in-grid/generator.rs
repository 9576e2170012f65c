// A random grid almost never has a magic window, so this plants some, and near misses too.

use testkit::Rng;

fn window(rng: &mut Rng) -> [[i64; 3]; 3] {
    // Every 3×3 grid whose lines sum alike has this form. It is magic for these (a, b) around 5.
    let (mut a, mut b) = rng.pick(&[(1, 3), (3, 1), (-1, 3), (3, -1), (1, -3), (-3, 1), (-1, -3), (-3, -1)]);
    let mut c = 5;
    if rng.chance(0.3) {
        (a, b) = (rng.int(-2..=2), rng.int(-3..=3));
        c = rng.int(5..=10);
    }
    let mut window = [[c + a, c - a - b, c + b], [c - a + b, c, c + a - b], [c - b, c + a + b, c - a]];
    if rng.chance(0.2) {
        // Rows and columns keep their sums; the diagonals may not.
        rng.shuffle(&mut window);
    }
    window
}

fn main() {
    let mut rng = Rng::from_args();
    let height = rng.usize(1..=1 + rng.scale(9));
    let width = rng.usize(1..=1 + rng.scale(9));
    let mut grid: Vec<Vec<i64>> = (0..height).map(|_| rng.ints(width, 0..=15)).collect();
    if height >= 3 && width >= 3 {
        for _ in 0..rng.int(0..=4) {
            let (top, left) = (rng.usize(0..=height - 3), rng.usize(0..=width - 3));
            for (row, values) in grid[top..].iter_mut().zip(window(&mut rng)) {
                row[left..left + 3].copy_from_slice(&values);
            }
        }
    }
    println!("{}", format!("{grid:?}").replace(' ', ""));
}
