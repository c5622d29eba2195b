merge into t using a join b on p on q when matched and r then update set a = 1 when matched then delete when not matched by source then do nothing when not matched then insert (a) values (?)
