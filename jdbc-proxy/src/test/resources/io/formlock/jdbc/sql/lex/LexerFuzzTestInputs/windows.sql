select row_number() over (partition by a order by b rows between 1 preceding and current row exclude ties), sum(a) over w, sum(a) over (w groups unbounded preceding) from t window w as (order by b)
