//! What statements say of polygons and of figures that keep apart.

use super::*;

const POINTS: &str = "Each of the next $n$ lines has two integers $x$ and $y$ ($0 \\le x, y \\le 999$),";
const ENDS: &str =
    "Each of the next $n$ lines has four integers $x_1$, $y_1$, $x_2$ and $y_2$, all between $0$ and $999$,";

#[test]
fn points_are_a_polygon_as_far_as_the_statement_and_the_samples_agree() {
    let (square, dart) = ("4|0 0|4 0|4 4|0 4", "4|0 0|0 4|1 1|4 0");
    for (input, description, ending) in [
        (
            square,
            "the corners of a convex lawn, counter-clockwise.",
            " where convex(x, y) counterclockwise touching }",
        ),
        (
            square,
            "a vertex. The polygon is convex, and no three vertices are collinear.",
            " where convex(x, y) }",
        ),
        (
            dart,
            "the vertices in clockwise order. The polygon is simple.",
            " where polygon(x, y) clockwise touching }",
        ),
        (
            square,
            "a vertex of the polygon, which is not necessarily convex.",
            " where polygon(x, y) touching }",
        ),
        (
            square,
            "a vertex. The polygon may be clockwise or anticlockwise.",
            " where polygon(x, y) touching }",
        ),
        (square, "a mast. No three masts lie on one line.", " where scattered(x, y) }"),
        (square, "a vertex. The polygon is strictly convex.", " where convex(x, y) }"),
        (square, "a vertex. The polygon may intersect itself.", " }"),
        (
            square,
            "a peg. You have to choose some of them as vertices of a convex polygon.",
            " }; unread \"You have to choose some of them as vertices of a convex polygon.\"",
        ),
        (
            square,
            "a vertex. The sides of the polygon are parallel to the axes.",
            " where polygon(x, y) touching }; unread \"The sides of the polygon are parallel to the axes.\"",
        ),
        (
            square,
            "a mast. No three masts are collinear and no four lie on a circle.",
            " where scattered(x, y) }; unread \"no four lie on a circle.\"",
        ),
        (square, "a mast. Masts may be on the convex hull.", " }"),
        (
            dart,
            "a vertex. The polygon is convex.",
            " where polygon(x, y) touching }; unread \"The polygon is convex.\"",
        ),
    ] {
        let shape = format!("repeat n {{ x: 0..999, y: 0..999{ending}");
        assert_guesses(&[(input, &format!("{POINTS} {description}"), &shape)]);
    }
}

#[test]
fn figures_keep_apart_as_what_the_statement_calls_them() {
    let (apart, touching) = ("2|0 0 3 3|5 1 9 2", "2|0 0 3 3|3 3 9 9");
    for (input, description, ending) in [
        (apart, "the corners of a rug. No two rugs overlap.", " where boxes(x1, y1, x2, y2) }"),
        (
            touching,
            "the corners of a rug. The rugs do not overlap.",
            " where boxes(x1, y1, x2, y2) touching }",
        ),
        (
            apart,
            "the endpoints of a fence. No two fences intersect, and none is vertical or horizontal.",
            " where segments(x1, y1, x2, y2) and x1 != x2 and y1 != y2 }",
        ),
        (
            apart,
            "the endpoints of a fence. No two fences touch, and no cow stands on one.",
            " where segments(x1, y1, x2, y2) }; unread \"No two fences touch, and no cow stands on one.\"",
        ),
        (apart, "the corners of a rug. Rugs may overlap.", " }"),
    ] {
        let shape = format!("repeat n {{ x1: 0..999, y1: 0..999, x2: 0..999, y2: 0..999{ending}");
        assert_guesses(&[(input, &format!("{ENDS} {description}"), &shape)]);
    }
    assert_guesses(&[
        (
            "2|1 1 1|9 9 2",
            "Then follow $n$ lines with $x$, $y$ and $r$ ($1 \\le x, y, r \\le 99$), the centre and the radius of a pond. None of the ponds touch.",
            "repeat n { x: 1..99, y: 1..99, r: 1..99 where circles(x, y, r) }",
        ),
        (
            "2|5 9|1 3",
            "Then follow $n$ lines with $a$ and $b$ ($1 \\le a \\le b \\le 999$), a shift. The shifts are pairwise disjoint.",
            "repeat n { a: 1..999, b: a..999 where intervals(a, b) }",
        ),
    ]);
}
