"""What a pandas user would write in place of `fit`. It imports only the model that it needs."""

import json
import sys

import pandas as pd

model, path, *start = sys.argv[1:]
table = pd.read_csv(path)
x, y = table.iloc[:, :-1], table.iloc[:, -1]
if model == "linear":
    from sklearn.linear_model import LinearRegression

    fitted = LinearRegression().fit(x, y)
    answer = [*fitted.coef_, fitted.intercept_]
elif model == "logistic":
    from sklearn.linear_model import LogisticRegression

    # The solver that its manual advises for many rows, with no penalty, to six digits.
    fitted = LogisticRegression(C=float("inf"), solver="newton-cholesky", tol=1e-8).fit(x, y)
    answer = [*fitted.coef_[0], *fitted.intercept_]
else:
    from sklearn.cluster import KMeans

    centroids = json.loads(start[0])
    fitted = KMeans(len(centroids), init=centroids, tol=0).fit(table)
    answer = fitted.cluster_centers_.ravel().tolist()
print(json.dumps(answer))
