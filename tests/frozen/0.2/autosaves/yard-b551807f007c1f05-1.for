2011540438875355044
/home/player/reprise/levels/yard.ron