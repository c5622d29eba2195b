delete quick a.*, b from a join b on p where q
