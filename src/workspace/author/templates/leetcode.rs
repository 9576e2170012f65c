// Replace this with the snippet from LeetCode's editor.
impl Solution {
    pub fn solve(nums: Vec<i32>) -> i32 {
        nums.iter().sum()
    }
}
