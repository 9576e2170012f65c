// Accepts any arrangement of the given numbers, and scores it by how far apart its sums lie.
fn main() {
    testkit::checker(|input, output, _answer| {
        let n = input.usize(3..=10);
        let mut unused = input.ints(n * n, 1..=1000);
        let mut cells = Vec::new();
        for _ in 0..n * n {
            let value = output.int(..);
            let Some(at) = unused.iter().position(|&given| given == value) else {
                output.reject(format!("{value} is used more often than it was given"));
            };
            cells.push(unused.swap_remove(at));
        }

        let sum = |first: usize, step: usize| (0..n).map(|i| cells[first + i * step]).sum::<i64>();
        let mut sums = vec![sum(0, n + 1), sum(n - 1, n - 1)];
        sums.extend((0..n).flat_map(|i| [sum(i * n, 1), sum(i, n)]));
        sums.sort();
        println!("Score = {}", sums[sums.len() - 1] - sums[0]);
    });
}
