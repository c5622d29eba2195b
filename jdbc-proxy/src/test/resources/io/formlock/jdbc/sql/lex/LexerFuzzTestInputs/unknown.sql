select xmlelement(name foo, xmlattributes(a as b), (select c from u)), f(a => ?, variadic b), a from t
