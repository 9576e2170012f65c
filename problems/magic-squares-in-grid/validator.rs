use testkit::Reader;

/// Reads a bracketed list of 1 to 10 items, and gives its length.
fn list(input: &mut Reader, mut item: impl FnMut(&mut Reader)) -> usize {
    input.literal("[");
    item(input);
    let mut length = 1;
    while length < 10 && input.peek() == Some(',') {
        input.literal(",");
        item(input);
        length += 1;
    }
    input.literal("]");
    length
}

fn main() {
    testkit::validator(|input| {
        let mut first = None;
        list(input, |input| {
            let length = list(input, |input| {
                input.int(0..=15);
            });
            let width = *first.get_or_insert(length);
            if length != width {
                input.reject(format!("this row has length {length}, and the first has {width}"));
            }
        });
        input.newline();
    });
}
