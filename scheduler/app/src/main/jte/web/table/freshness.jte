@import dev.daybreak.app.web.page.Links
@import dev.daybreak.app.web.page.Mark
@import dev.daybreak.app.web.page.Page
@import dev.daybreak.app.web.table.catalogue.CatalogueEntry
@import dev.daybreak.app.web.table.freshness.Freshness
@import dev.daybreak.project.text.Wording
@import dev.daybreak.scheduler.overview.Status
@param Page page
@param CatalogueEntry table
@param Freshness freshness
!{var most = 8;}
<section id="freshness" class="card">
  <header>
    <h2>Freshness</h2>
    <span class="muted">
      @if(freshness.latest().isPresent())
        !{var latest = freshness.latest().get();}
        ${latest.what().isEmpty() ? "Published" : "Latest: " + latest.what() + ", published"} ${page.times().minute(latest.publishedAt())}
      @elseif(table.kind() == CatalogueEntry.Kind.VIEW)
        A view is as fresh as the tables that it reads
      @endif
    </span>
  </header>
  <ul class="items standings">
    @for(var standing : freshness.standings().stream().limit(most).toList())
      <li>
        @template.web.part.badge(standing.state().mark())
        <div><p>${standing.why()} @if(standing.link().isPresent())<a href="${standing.link().get()}">Open</a>@endif</p></div>
      </li>
    @endfor
    @if(freshness.standings().size() > most)
      <li class="muted">and ${freshness.standings().size() - most} more, none of them worse</li>
    @endif
    @if(!freshness.held().isEmpty())
      <li>
        @template.web.part.badge(Mark.of(Status.BLOCKED).called("Held rows"))
        <div><p>A check holds back the rows of ${Wording.list(freshness.held(), 3)}. <a href="${freshness.held().size() == 1 ? Links.heldDiff(table.name(), freshness.held().get(0)) : Links.versions(table.name())}">Compare with what is published</a></p></div>
      </li>
    @endif
    @if(!freshness.gaps().isEmpty())
      <li>
        @template.web.part.badge(Mark.of(Status.WARNED).called("Earlier runs"))
        <div><p>${Wording.count(freshness.gaps().size(), "other run")} failed, or went stale: ${Wording.list(freshness.gaps(), 3)}. <a href="${Links.instance(freshness.gaps().get(0))}">Open the latest</a></p></div>
      </li>
    @endif
  </ul>
</section>
