//! Reads the edges of a tree or a graph.

use std::collections::HashSet;

use super::super::expr::Expr;
use super::super::graph::{Components, is_acyclic, reached};
use super::super::scanner::Scanned;
use super::super::syntax::{Edges, Orientation, Range};
use super::{InputReader, depart};

impl InputReader<'_> {
    pub(super) fn edges(&mut self, graph: &Edges) -> Scanned<()> {
        let (vertices, start) = (self.size(&graph.vertices)?, self.scanner.offset);
        let (low, high) = (Expr::Number(graph.first), Expr::Number(graph.first + vertices as i128 - 1));
        let range = Range { place: graph.vertices.place, low, high };
        let (mut seen, mut edges) = (HashSet::new(), Vec::new());
        for _ in 0..self.size(&graph.edges)? {
            let offset = self.scanner.offset;
            let mut end = || {
                self.scanner.separate("a vertex")?;
                match graph.among {
                    Some(names) => self.name("a vertex", names, &range),
                    None => self.integer("a vertex", &range, 0),
                }
            };
            let (from, to) = (end()?, end()?);
            if self.minds_values() {
                let fault = match graph.orientation {
                    _ if from == to && !graph.has_loops => "is a loop",
                    Orientation::Ordered if from > to => "has its larger end first",
                    orientation if !graph.has_repeats && !seen.insert(orientation.key(from, to)) => {
                        "is there twice"
                    }
                    _ => "",
                };
                if !fault.is_empty() {
                    return depart(offset, format!("the edge {from} {to} {fault}"));
                }
                edges.push(((from - graph.first) as usize, (to - graph.first) as usize));
            }
            self.rest_of_line(&graph.items)?;
        }
        if graph.orientation == Orientation::Acyclic && !is_acyclic(&edges) {
            return depart(start, "the edges have a cycle".to_owned());
        }
        if let Some(vertex) = graph.overfull(&edges) {
            return depart(
                start,
                format!("vertex {} has more than two children", vertex as i128 + graph.first),
            );
        }
        if graph.route.is_some() && self.minds_values() {
            let is_directed = graph.orientation == Orientation::Directed;
            let is_open =
                |(from, to)| from == to || reached(&edges, is_directed, from).iter().any(|own| own.0 == to);
            if !graph.route_ends(&self.names, vertices).is_some_and(is_open) {
                return depart(
                    start,
                    "the edges do not lead from the start of the route to its end".to_owned(),
                );
            }
        }
        if !(graph.connected && self.minds_values()) {
            return Ok(());
        }
        let is_connected = vertices <= edges.len() + 1 && {
            let mut components = Components::new(vertices);
            edges.iter().filter(|&&(from, to)| components.join(from, to)).count() + 1 >= vertices
        };
        if is_connected {
            Ok(())
        } else {
            depart(start, format!("the edges do not connect all {vertices} vertices"))
        }
    }
}
