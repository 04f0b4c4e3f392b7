@param boolean queries
<nav class="switch" aria-label="Which record">
  <a href="/audit" aria-current="${queries ? null : "page"}">Actions</a>
  <a href="/audit/queries" aria-current="${queries ? "page" : null}">Queries</a>
</nav>
