//! The tests of the command and of the public interface. They are one program, which is linked once.

mod agree;
mod analyze;
mod annotate;
mod check;
mod common;
mod extend;
mod fight;
mod files;
mod gtp;
mod hex;
mod input;
mod kinds;
mod library;
mod manual;
mod matrix;
mod review;
mod rules;
mod schema;
mod score;
mod score_command;
mod status;
