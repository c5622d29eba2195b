select _utf8mb4 'a' "b", n'c', _latin1'd', x'41', 0x41, b'1', 'a\%', date '2020-01-01' 'd'
