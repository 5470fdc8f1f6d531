//! The product as users meet it: the commands, the application, and the real window.

mod application;
mod campaign;
mod campaign_levels;
mod commands;
mod controls_screen;
mod echoes;
mod editing_replays;
mod editor;
mod faults;
mod frozen;
mod importing;
mod library;
mod linking;
mod manual;
mod network;
mod outputs;
mod overflow;
mod packs;
mod player;
mod query_errors;
mod racing;
mod reading;
mod records;
mod reloading;
mod rendering;
mod sandbox;
mod searching;
mod sharing;
mod speedrunning;
mod spy;
mod theatre;
mod tiled;
mod together;
mod verifying;
#[cfg(target_os = "linux")]
mod web;
#[cfg(all(feature = "window", target_os = "linux"))]
mod window;
mod workshop;
