select * from a join b join c on p on q natural full outer join d cross join e
