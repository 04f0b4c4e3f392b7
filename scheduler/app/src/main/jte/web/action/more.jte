@import dev.daybreak.app.web.http.Parameters
@import java.util.List
@import java.util.function.Predicate
@param Parameters given
!{Predicate<String> isSet = name -> !given.asTyped(name).isEmpty() && !given.asTyped(name).equalsIgnoreCase("false");}
<details id="more" open="${List.of("outdated", "param", "parallel").stream().anyMatch(isSet)}">
  <summary>More options</summary>
  <div class="check">
    @template.web.action.option(given, "outdated", "Count what is outdated as not succeeded")
    <label>Variables <textarea name="param" rows="2" placeholder="name=value, one a line">${given.asTyped("param")}</textarea></label>
    <label>At once <input type="number" name="parallel" min="1" value="${given.asTyped("parallel")}" placeholder="As many as there are slots"></label>
  </div>
</details>
<details id="overrides" open="${List.of("force", "append_again", "reload", "drop_edits", "early", "max_pt", "clock").stream().anyMatch(isSet)}">
  <summary>Overrides</summary>
  <div class="check">
    <p class="eyebrow">Ordinary work needs none. A refusal names the one that gets past it.</p>
    @template.web.action.option(given, "force", "Publish even where an input is missing")
    @template.web.action.option(given, "append_again", "Add rows even where the earlier run’s cannot be taken back")
    @template.web.action.option(given, "reload", "Let a load that names no date replace a past date’s data")
    @template.web.action.option(given, "drop_edits", "Rerun from a table’s earlier version even if that loses changes made by hand")
    @template.web.action.option(given, "early", "Also dates and hours that have not come")
    <div class="fields">
      <label>MAX_PT sees
        <select name="max_pt">
          <option value="">As configured</option>
          @for(var mode : List.of("bizdate", "latest"))
            <option selected="${given.asTyped("max_pt").equalsIgnoreCase(mode)}">${mode}</option>
          @endfor
        </select>
      </label>
      <label>A late run’s clock
        <select name="clock">
          <option value="">As configured</option>
          @for(var mode : List.of("scheduled", "real"))
            <option selected="${given.asTyped("clock").equalsIgnoreCase(mode)}">${mode}</option>
          @endfor
        </select>
      </label>
    </div>
  </div>
</details>
