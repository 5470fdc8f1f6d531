//! The product as its users meet it: the commands, the application with raw events, and the real window.

mod application;
mod campaign;
mod campaign_levels;
mod commands;
mod controls_screen;
mod editing_replays;
mod editor;
mod frozen;
mod importing;
mod library;
mod manual;
mod overflow;
mod player;
mod racing;
mod reloading;
mod rendering;
mod sandbox;
mod searching;
mod theatre;
#[cfg(all(feature = "window", target_os = "linux"))]
mod window;
mod witness;
