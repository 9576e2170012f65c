//! Which folder of `submissions/` a solution belongs in.

use crate::model::Verdict;

/// The folder for a solution with these verdicts, case by case, or why there is none.
///
/// The format's rules look at every case, while its tools stop at the first failure. Both must agree.
pub(crate) fn folder_for(verdicts: &[Verdict]) -> Result<&'static str, String> {
    // From the mildest failure to the worst. A program that runs out of memory crashes there.
    const FOLDERS: [&str; 3] = ["wrong_answer", "time_limit_exceeded", "run_time_error"];
    let mut first: Option<(Verdict, usize)> = None;
    for &verdict in verdicts {
        let rank = match verdict {
            Verdict::Accepted => continue,
            Verdict::WrongAnswer => 0,
            Verdict::TimeLimit => 1,
            Verdict::RuntimeError | Verdict::MemoryLimit => 2,
            _ => return Err(format!("no folder is for {verdict}")),
        };
        let (earlier, earlier_rank) = *first.get_or_insert((verdict, rank));
        if rank > earlier_rank {
            return Err(format!("it gets {earlier} first and {verdict} later, which fits no folder"));
        }
    }
    Ok(first.map_or("accepted", |(_, rank)| FOLDERS[rank]))
}

#[cfg(test)]
mod tests {
    use super::*;
    use Verdict::*;

    #[test]
    fn the_first_failure_must_be_the_worst() {
        assert_eq!(folder_for(&[Accepted, Accepted]), Ok("accepted"));
        assert_eq!(folder_for(&[Accepted, WrongAnswer]), Ok("wrong_answer"));
        assert_eq!(folder_for(&[TimeLimit, WrongAnswer]), Ok("time_limit_exceeded"));
        assert_eq!(folder_for(&[MemoryLimit, TimeLimit, RuntimeError]), Ok("run_time_error"));
        for unfit in [[WrongAnswer, TimeLimit], [TimeLimit, RuntimeError], [Accepted, OutputLimit]] {
            assert!(folder_for(&unfit).is_err(), "{unfit:?}");
        }
    }
}
