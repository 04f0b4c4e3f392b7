@import dev.daybreak.app.cli.DateRange
@import dev.daybreak.app.web.history.RequestRow
@import dev.daybreak.project.text.Wording
@import dev.daybreak.scheduler.request.Request
@import java.util.Locale
@import java.util.TreeMap
@param RequestRow row
!{var request = row.view().request();}
<section id="asked" class="card">
  <header><h2>What was asked for</h2></header>
  <dl class="facts">
    <dt>Tasks</dt><dd>${request.tasks().isEmpty() ? "All" : Wording.list(request.tasks(), 8)}</dd>
    @if(request.has(Request.Flag.UPSTREAM))<dt>With</dt><dd>what they depend on</dd>@endif
    @if(request.has(Request.Flag.DOWNSTREAM))<dt>With</dt><dd>what depends on them</dd>@endif
    <dt>Bizdates</dt><dd>${new DateRange(request.from(), request.to()).toString()}</dd>
    @if(request.at().isPresent())<dt>Time</dt><dd>${request.at().get().toString()}</dd>@endif
    @if(!request.only().isEmpty())<dt>Only</dt><dd>${Wording.count(request.only().size(), "chosen instance")}</dd>@endif
    @for(var variable : new TreeMap<>(request.params()).entrySet())
      <dt>Variable</dt><dd><code>${variable.getKey()}=${variable.getValue()}</code></dd>
    @endfor
    @if(request.maxPt().isPresent())<dt>MAX_PT sees</dt><dd>${request.maxPt().get().name().toLowerCase(Locale.ROOT)}</dd>@endif
    @if(request.clock().isPresent())<dt>Clock</dt><dd>${request.clock().get().name().toLowerCase(Locale.ROOT)}</dd>@endif
    <dt>At once</dt><dd>${request.parallel().isPresent() ? String.valueOf(request.parallel().getAsInt()) : "One for each slot"}</dd>
  </dl>
  <div class="body"><p class="tall scroll"><code class="command">${row.command()}</code></p></div>
</section>
