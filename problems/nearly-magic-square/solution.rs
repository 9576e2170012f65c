// Hill climbing: swap two cells at random, and undo the swap if the sums move further from their mean.
// It counts steps and not time, so every run gives the same scores.

const STEPS: usize = 5_000;

/// The sum of the squares of each line's distance from the mean, with all of them scaled by n.
fn unevenness(cells: &[i64], n: usize) -> i64 {
    let total: i64 = cells.iter().sum();
    let miss = |first: usize, step: usize| {
        let sum: i64 = (0..n).map(|i| cells[first + i * step]).sum();
        (sum * n as i64 - total).pow(2)
    };
    miss(0, n + 1) + miss(n - 1, n - 1) + (0..n).map(|i| miss(i * n, 1) + miss(i, n)).sum::<i64>()
}

fn main() {
    let input = std::io::read_to_string(std::io::stdin()).unwrap();
    let mut numbers = input.split_whitespace().map(|word| word.parse::<i64>().unwrap());
    let n = numbers.next().unwrap() as usize;
    let mut cells: Vec<i64> = numbers.collect();

    let mut state: u64 = 0x2545_f491_4f6c_dd1d;
    let mut random_cell = || {
        state ^= state << 13;
        state ^= state >> 7;
        state ^= state << 17;
        (state % (n * n) as u64) as usize
    };
    let mut least = unevenness(&cells, n);
    for _ in 0..STEPS {
        let (a, b) = (random_cell(), random_cell());
        cells.swap(a, b);
        let now = unevenness(&cells, n);
        if now <= least {
            least = now;
        } else {
            cells.swap(a, b);
        }
    }

    for row in cells.chunks(n) {
        println!("{}", row.iter().map(i64::to_string).collect::<Vec<_>>().join(" "));
    }
}
