//! A neural network with one hidden layer, from a reading's evidence to its log-odds.

use super::evidence::Row;
use super::trained::{INPUT, OUTPUT, SCALE};

pub fn log_odds(row: &Row) -> f32 {
    debug_assert_eq!(row.len(), INPUT.len(), "the evidence has changed, so train again");
    let mut hidden = [0.0; OUTPUT.len()];
    for (&value, weights) in row.iter().zip(INPUT).filter(|(value, _)| **value != 0.0) {
        for (sum, &weight) in hidden.iter_mut().zip(weights) {
            *sum += value * f32::from(weight);
        }
    }
    let weighted = hidden.iter().zip(OUTPUT).map(|(sum, weight)| sum.max(0.0) * f32::from(weight));
    weighted.sum::<f32>() / (SCALE * SCALE)
}
