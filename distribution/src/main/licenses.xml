<?xml version="1.0" encoding="UTF-8"?>
<!--
  Puts the licence of each library that a shaded jar will hold into its META-INF/licenses, and fails
  if one is missing from licenses/. A dependency needs ARTIFACT.txt, and what a module unpacks below
  META-INF/coda/NAME needs NAME.txt. The usual META-INF/LICENSE would hide a program's own, since
  coda.jar is on the boot class path.
-->
<project default="licenses">
  <dirname property="here" file="${ant.file}"/>

  <target name="licenses">
    <pathconvert property="dependencies" refid="bundled" pathsep="," dirsep="/">
      <chainedmapper>
        <filtermapper>
          <replacestring from="\" to="/"/>
        </filtermapper>
        <!-- A repository's layout, ARTIFACT/VERSION/ARTIFACT-VERSION.jar, but for Coda's modules. -->
        <regexpmapper from="^(?!.*/io/codaprof/).*/([^/]+)/[0-9][^/]*/\1-[^/]+\.jar$$" to="\1"/>
      </chainedmapper>
    </pathconvert>
    <pathconvert property="unpacked" pathsep=",">
      <archives>
        <zips>
          <restrict>
            <path refid="bundled"/>
            <type type="file"/>
          </restrict>
        </zips>
      </archives>
      <fileset dir="${classes}"/>
      <regexpmapper from="META-INF/coda/([^/]+)/" to="\1" handledirsep="true"/>
    </pathconvert>
    <pathconvert property="files" pathsep=",">
      <sort>
        <union>
          <tokens>
            <string value="${dependencies},${unpacked}"/>
            <stringtokenizer delims="," suppressdelims="true"/>
          </tokens>
        </union>
      </sort>
      <regexpmapper from="^(.+)$$" to="\1.txt"/>
    </pathconvert>

    <pathconvert property="missing" pathsep=", " setonempty="false">
      <restrict>
        <filelist dir="${here}/licenses" files="${files}"/>
        <not xmlns="antlib:org.apache.tools.ant.types.resources.selectors">
          <exists/>
        </not>
      </restrict>
    </pathconvert>
    <fail if="missing">${jar} would hold a library without its licence. Write its copyright, licence and notices, and those of what it holds, into ${missing}</fail>

    <property name="out" location="${classes}/META-INF/licenses"/>
    <delete dir="${out}"/>
    <copy todir="${out}">
      <filelist dir="${here}/licenses" files="${files},Apache-2.0.txt"/>
    </copy>
    <copy file="${here}/../../../LICENSE" tofile="${out}/coda.txt"/>
    <concat destfile="${out}/NOTICES.md">
      <header filtering="false"># Software in ${jar}

Coda's own licence is in `coda.txt`. These files name the other software in the jar, with its licence:

</header>
      <string value="${files}"/>
      <filterchain>
        <tokenfilter>
          <replaceregex pattern="([^,]+),?" replace="- `\1`${line.separator}" flags="g"/>
        </tokenfilter>
      </filterchain>
      <footer filtering="false">${line.separator}</footer>
    </concat>
  </target>
</project>
