-- Equal items keep their order in lists too long for an insertion sort.
CREATE TABLE draw AS SELECT pos AS n, pmod(pos * pos * 7 + pos, 23) AS ball, if(pos % 9 = 0, NULL, pos % 4) AS drum FROM (SELECT posexplode(split(space(79), ' '))) t;
SELECT n % 2, collect_set(ball), collect_set(concat('b', ball)) FROM draw GROUP BY n % 2;
SELECT sort_array_by(all_draws, 'drum').n, sort_array_by(all_draws, 'drum', 'DESC').n FROM (SELECT collect_list(named_struct('drum', drum, 'n', n)) AS all_draws FROM draw) t;
