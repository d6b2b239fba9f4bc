//! Sources other than English, and targets other than German, French and Romanian.

mod checks;
mod layout;
mod reading;
