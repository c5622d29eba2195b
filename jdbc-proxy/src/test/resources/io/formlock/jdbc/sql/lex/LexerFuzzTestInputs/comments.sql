select a /*! , b */ from t # c
