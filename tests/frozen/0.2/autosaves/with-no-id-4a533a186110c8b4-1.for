
/home/player/reprise/replays/with-no-id.replay