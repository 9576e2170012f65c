// Leaves the numbers in the order that they came in, which is accepted with a poor score.

fn main() {
    let input = std::io::read_to_string(std::io::stdin()).unwrap();
    let words: Vec<&str> = input.split_whitespace().collect();
    for row in words[1..].chunks(words[0].parse().unwrap()) {
        println!("{}", row.join(" "));
    }
}
